"""A school's list of children, as its office keeps it."""

from itertools import product

from tests.support.clients import Night

FIRST_NAMES = "Μαρία Νίκος Ζωή Κωνσταντίνος Ελένη Γιώργος Άννα Δημήτρης Σοφία Πέτρος Ιωάννα Στέφανος".split()  # noqa: SIM905
SURNAMES = "Δούκα Ρήγα Καλλή Παπακωνσταντίνου Βλάχου Λαζάρου Μανωλά Ξένου Τσάμη Φωτίου".split()  # noqa: SIM905
CLASSES = {"Γ1": 8, "Γ2": 8, "Δ1": 9, "Δ2": 9, "Ε1": 10, "Ε2": 10, "ΣΤ1": 11}


def school_list(count):
    """Up to 120 children, dealt to the classes in turn."""
    names = [f"{first} {last}" for last, first in product(SURNAMES, FIRST_NAMES)][:count]
    classes = list(CLASSES.items())
    rows = (";".join(map(str, (name, *classes[index % len(classes)]))) for index, name in enumerate(names))
    return "\n".join(["Ονοματεπώνυμο;Τμήμα;Ηλικία", *rows])


def school(api, count=14, **settings):
    night = Night(api, 0, **{"teams": True, "team_word": "Class", "categories": ["8-9", "10+"], **settings})
    night.post("roster/", {"text": school_list(count)})
    night.entries = [entry["id"] for entry in night.get("entries/")]
    return night
