"""A circuit and its shops, each driven through the API by an organiser of its own."""

from tests.support.clients import Night, eventually, organiser
from tests.support.leagues import Season

# Each shop's one night, from first place down. They score 100, 66.67, 33.33 and 0.
SHOPS = {
    "Athens": "Ada Ben Cleo Dan",
    "Patras": "Eva Finn Gus Hana",
    "Volos": "Ivo Jo Kim Lea",
}


class Circuit:
    def __init__(self, api, **settings):
        self.api, self.shops, self.nights = api, {}, {}
        self.id = api.post("circuits/", {"name": "Grand Tour", "time_zone": "Europe/Athens", **settings})["id"]
        self.path = f"circuits/{self.id}/"

    def get(self, path=""):
        return self.api.get(self.path + path)

    def post(self, path, body=None):
        return self.api.post(self.path + path, body)

    def patch(self, **settings):
        return self.api.call("PATCH", self.path, settings)

    def shop(self, api, name, **league):
        """A new league, which joins by invitation."""
        self.shops[name] = shop = Season(api, name=name, **league)
        api.post(f"leagues/{shop.league}/circuits/", {"key": self.post("invitations/")["key"]})
        return shop

    def rows(self):
        standings = eventually(lambda: (answer := self.get("standings/"))["current"] and answer)
        return {row["name"]: row for row in standings["rows"]}

    def points(self):
        return {name: round(row["points"], 2) for name, row in self.rows().items()}

    def qualified(self):
        return [name for name, row in self.rows().items() if row["qualified"]]

    def member(self, name):
        return next(member["id"] for member in self.get()["members"] if member["name"] == name)

    def decline(self, name, by=None):
        (by or self.api).post(f"{self.path}decline/", {"player": self.rows()[name]["id"]})

    def link(self, one, other, same=True):
        rows = self.rows()
        self.post("links/", {"one": rows[one]["id"], "other": rows[other]["id"], "same": same})

    def fill(self, **final):
        """The final, as a `Night` with its `entries` in order of seed."""
        night = Night.existing(self.api, self.post("final/", final)["id"])
        night.entries = [entry["id"] for entry in _by_seed(night)]
        return night


def _by_seed(final):
    return sorted(final.get("entries/"), key=lambda entry: entry["seed"] or 999)


def finalists(final):
    return [entry["name"] for entry in _by_seed(final) if entry["status"] != "dropped"]


def three_shops(api, organiser_named=organiser, **settings):
    """A circuit whose three shops have each played a night. The first two of each qualify, and two more by ranking.

    Against a running service, pass an `organiser_named` that gives a new organiser's `Caller` for a username.
    """
    circuit = Circuit(api, **{"league_places": 2, "ranking_places": 2, **settings})
    for name, players in SHOPS.items():
        circuit.nights[name] = circuit.shop(organiser_named(name.lower()), name).played(players)
    return circuit


def claim(account, shop, name):
    """Have an account claim a shop's record of this name."""
    account.post("claims/", {"key": shop.api.get(f"players/{shop.players()[name]}/claim-link/")["key"]})
