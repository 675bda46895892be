"""Hiding surnames, confirming first names, and what sign-up may admit."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.archives import exported, imported
from tests.support.children import CHILDREN, SHORT_NAMES, SURNAMES, confirm, surnames_in
from tests.support.clients import Browser, Caller, Night, text_of
from tests.support.leagues import Season
from tournaments.models import Player

MARIA, NIKOS = CHILDREN[0], CHILDREN[2]


def shown(night):
    return [entry["label"] for entry in Caller.in_process().get(f"{night.path}entries/")]


def ticked(page):
    return dict(re.findall(r'name="(first-name-\w+)" value="([^"]+)" checked', page))


def rename(night, **details):
    night.api.call("PATCH", f"entries/{night.entries[0]}/", details)


@pytest.fixture
def school(anna):
    night = Night(anna, CHILDREN, short_names=True)
    confirm(night)
    return night


def test_initials_are_shown_until_the_order_is_confirmed(anna):
    night = Night(anna, [MARIA, NIKOS], short_names=True)
    assert shown(night) == ["Π. Μ.", "Κ. Ν."]
    assert [row["first_name"] for row in night.get("short-names/")] == [None, None]
    assert [(row["name"], row["first_name"], row["shown"]) for row in confirm(night)] == [
        (NIKOS["name"], "Νίκος", "Νίκος Κ."),
        (MARIA["name"], "Μαρία", "Μαρία Π."),
    ]


def test_two_who_match_are_told_apart_by_class_or_else_by_number(school):
    assert shown(school) == SHORT_NAMES
    school.post("entries/", [{"name": "Κωστάκης Νίκος", "club": "Δ1"}])
    confirm(school)
    assert [label for label in shown(school) if "Νίκος" in label] == ["Νίκος Κ. (#3)", "Νίκος Κ. (#9)"]


def test_a_second_list_in_the_other_order_leaves_the_confirmed_names_alone(school):
    school.post("entries/", [{"name": "Ada Lovelace"}])
    school.post("short-names/", {"surname_first": False})
    assert shown(school) == [*SHORT_NAMES, "Ada L."]


def test_confirming_twice_is_one_line_of_history(school):
    confirm(school)
    assert [line["action"] for line in school.trail()].count("short_names_confirmed") == 1


def test_first_names_are_confirmed_all_or_none(school):
    anna_sofia, oliver = school.entries[5:7]
    good = {anna_sofia: "Άννα Σοφία"}
    assert school.refused("short-names/", {"first_names": {**good, oliver: "Ollie"}}) == (409, "not_a_first_name")
    assert school.refused("short-names/", {"first_names": {**good, "nobody": "Oliver"}}) == (400, "unknown_entry")
    assert shown(school) == SHORT_NAMES
    school.post("short-names/", {"first_names": good})
    assert shown(school)[5] == "Άννα Σοφία Β."


def test_the_switch_hides_those_who_are_entered_already_and_can_be_taken_back(anna):
    night = Night(anna, [MARIA])
    night.patch("", short_names=True)
    confirm(night)
    assert shown(night) == ["Μαρία Π."]
    night.patch("", short_names=False)
    assert shown(night) == [MARIA["name"]]
    night.patch("", short_names=True)
    assert shown(night) == ["Μαρία Π."]


@pytest.mark.parametrize(
    ("name", "label"),
    [("Παππά Μαρία", "Μαρία Π."), ("Παπαδοπούλου Μαρίνα", "Π. Μ."), ("Μαρία", "Μ."), ("Παππά Άννα Μαρία", "Π. Α. Μ.")],
)
def test_a_corrected_name_is_confirmed_again_unless_its_first_name_is_certain(anna, name, label):
    confirm(night := Night(anna, [MARIA], short_names=True))
    rename(night, name=name)
    assert shown(night) == [label]


@pytest.mark.parametrize(("alias", "label"), [("Sheriff", "Sheriff"), ("papadopoulou15", "Μαρία Π.")])
def test_an_alias_is_shown_unless_it_holds_the_surname(anna, alias, label):
    confirm(night := Night(anna, [MARIA], short_names=True))
    rename(night, alias=alias)
    assert shown(night) == [label]


def test_an_erased_child_leaves_no_first_name(school):
    school.draw()
    player = school.get("entries/")[2]["player"]
    school.api.post(f"players/{player}/erase/")
    assert (shown(school)[2], Player.objects.get(pk=player).first_name) == ("Former player", "")


def test_a_child_is_short_among_adults_until_no_tournament_asks_for_it(anna):
    season = Season(anna)
    open_night = season.night([MARIA, {"name": "Ada Lovelace"}])
    first, second = (season.night([MARIA], short_names=True) for _ in range(2))
    confirm(first)
    assert shown(open_night) == ["Μαρία Π.", "Ada Lovelace"]
    first.patch("", short_names=False)
    assert shown(first) == ["Μαρία Π."]
    second.patch("", short_names=False)
    assert shown(open_night) == [MARIA["name"], "Ada Lovelace"]


def test_deleting_the_childrens_tournament_shows_no_surname_until_the_organiser_asks(anna, desk):
    season = Season(anna)
    open_night, for_children = season.night([MARIA]), season.night([MARIA], short_names=True)
    confirm(for_children)
    assert "Show their surnames" not in text_of(desk.get(f"/t/{open_night.id}/desk/short-names/"))
    anna.call("DELETE", for_children.path)
    assert shown(open_night) == ["Μαρία Π."]
    assert "Show their surnames" in text_of(desk.get(f"/t/{open_night.id}/desk/short-names/"))
    desk.post(f"/t/{open_night.id}/desk/show-surnames/")
    assert shown(open_night) == [MARIA["name"]]
    assert "surnames_shown" in [line["action"] for line in open_night.trail()]


def test_a_merge_an_adoption_and_a_final_keep_surnames_hidden(anna, school):
    season = Season(anna)
    anna.post(f"leagues/{season.league}/players/", [NIKOS, {"name": "Oliver Whitefield"}])
    for _ in range(3):
        school.play()
    anna.post(f"{season.path}adopt/", {"tournament": school.id})
    assert shown(school) == SHORT_NAMES
    players = season.players()
    anna.post(f"players/{players['Oliver Whitefield']}/merge/", {"duplicate": players["Whitfield Oliver"]})
    assert shown(school)[6] == "O. W."
    final = Night.existing(anna, anna.post(f"{season.path}final/", {"players": 4})["id"])
    assert final.get()["short_names"]
    assert set(shown(final)) < set(shown(school))


def test_the_organisers_export_keeps_the_switch_and_the_first_names_and_the_public_one_has_no_surname(school):
    assert surnames_in(str(exported(school, private=False))) == set()
    file = exported(school)
    assert surnames_in(str(file)) == SURNAMES
    copy = imported(file)
    assert copy.short_names
    assert shown(Night.existing(None, copy.pk)) == SHORT_NAMES


def test_a_child_stays_short_in_the_export_of_an_ordinary_tournament(anna):
    season = Season(anna)
    confirm(season.night([MARIA], short_names=True))
    assert shown(Night.existing(None, imported(exported(season.night([MARIA]))).pk)) == ["Μαρία Π."]


@pytest.mark.parametrize("where", ["the same night", "another night", "an ordinary night"])
@pytest.mark.parametrize("alias", ["", "Sheriff", "Παπαδοπούλου"])
def test_sign_up_treats_the_right_surname_like_a_wrong_one(anna, public, where, alias):
    season = Season(anna)
    night = season.night([MARIA], short_names=True, sign_up_open=True)
    confirm(night)
    rename(night, alias=alias)
    if where != "the same night":
        night = season.night(short_names=where == "another night", sign_up_open=True)

    def seen_after_trying(surname, as_alias):
        answer = public.post(f"{night.path}sign-up/", {"name": f"{surname} Μαρία", "alias": surname * as_alias})
        entry = public.get(f"{night.path}entries/")[-1]
        Caller.in_process(answer["key"]).post(f"{night.path}withdraw/")
        profile = public.raw("GET", f"players/{entry['player']}/")
        Player.objects.filter(pk=entry["player"]).delete()
        return answer["status"], bool(answer["claim"]), entry["label"].replace(surname, "*"), profile.status_code

    for as_alias in (False, True):
        assert seen_after_trying("Παπαδοπούλου", as_alias) == seen_after_trying("Παπαδάκη", as_alias)


def test_the_desk_is_asked_whether_a_sign_up_is_the_child_it_knows(anna, desk, public):
    season = Season(anna)
    confirm(season.night([MARIA], short_names=True))
    night = season.night(sign_up_open=True)
    entry = public.post(f"{night.path}sign-up/", {"name": "Μαρία Παπαδοπούλου"})["id"]
    assert "whom everybody knows as Μαρία Π.?" in text_of(desk.get(f"/t/{night.id}/desk/"))
    desk.post(f"/entries/{entry}/same-person/")
    assert (shown(night), len(season.players())) == (["Μαρία Π."], 1)


def test_a_search_finds_a_first_name_and_treats_the_right_surname_like_a_wrong_one(school):
    school.draw()

    def found(sought):
        context = Browser().get(f"/t/{school.id}/", {"q": sought}).context
        return len(context["found"])

    assert [found(sought) for sought in ("maria", "Μαρία Π", "Μαρία Πα", "Παπαδοπούλου", "Παπαδάκη")] == [2, 2, 0, 0, 0]


def test_adding_a_list_leads_to_the_preview_which_changes_nothing_until_it_is_confirmed(anna, desk):
    night = Night(anna, 0, short_names=True)
    preview = f"/t/{night.id}/desk/short-names/"
    roster = "\n".join(child["name"] for child in CHILDREN[4:7])
    assert desk.post(f"/t/{night.id}/desk/players/", {"roster": roster})["Location"] == preview
    assert "3 players are shown by initials only" in text_of(desk.get(f"/t/{night.id}/desk/"))
    assert ticked(text_of(desk.get(preview))) == {}
    assert "Choose the order of the names first." in desk.post(f"{preview}confirm/", follow=True).text
    as_listed = ticked(text_of(desk.get(preview, {"order": "first-name"})))
    assert list(as_listed.values()) == ["Βλαχοπούλου", "Whitfield", "Χατζηδάκης"]
    choices = ticked(text_of(desk.get(preview, {"order": "surname"})))
    assert shown(night) == ["Χ. Γ.", "Β. Α. Σ.", "W. O."]
    anna.call("DELETE", f"entries/{night.get('entries/')[0]['id']}/")
    assert desk.post(f"{preview}confirm/", choices)["Location"] == f"/t/{night.id}/desk/"
    assert shown(night) == ["Σοφία Β.", "Oliver W."]


def test_a_wrong_order_can_be_turned_round_for_everybody(anna, desk):
    night = Night(anna, CHILDREN, short_names=True)
    night.post("short-names/", {"surname_first": False})
    preview = f"/t/{night.id}/desk/short-names/"
    desk.post(f"{preview}confirm/", ticked(text_of(desk.get(preview, {"order": "surname"}))))
    assert shown(night) == SHORT_NAMES


def test_the_order_is_chosen_for_each_list_by_itself(anna, desk):
    night = Night(anna, [MARIA, NIKOS], short_names=True)
    night.post("entries/", [{"name": "Ada Lovelace"}, {"name": "Alan Turing"}])
    preview = f"/t/{night.id}/desk/short-names/"

    def choose(order):
        return desk.post(f"{preview}confirm/", ticked(text_of(desk.get(preview, {"order": order}))))["Location"]

    assert (choose("first-name"), shown(night)) == (preview, ["Π. Μ.", "Κ. Ν.", "Ada L.", "Alan T."])
    for order in ("surname", "first-name"):  # The second time, only the latest list is read again.
        choose(order)
        assert shown(night) == ["Μαρία Π.", "Νίκος Κ.", "Ada L.", "Alan T."]


@pytest.fixture
def with_a_regular(anna):
    """A list with the surnames first, on which Maria is known from a night that had her first name first."""
    Night(anna, [{"name": "Μαρία Παπαδοπούλου"}])
    night = Night(anna, 0, short_names=True)
    night.post("roster/", {"text": f"{MARIA['name']}\n{NIKOS['name']}"})
    return night


def test_a_lists_order_never_shows_the_surname_of_somebody_who_is_known_in_the_other_order(with_a_regular):
    for _twice in range(2):
        confirm(with_a_regular)
        assert shown(with_a_regular) == ["Μ. Π.", "Νίκος Κ."]


def test_those_who_are_known_in_the_other_order_are_confirmed_after_their_list(with_a_regular, desk):
    preview = f"/t/{with_a_regular.id}/desk/short-names/"
    for order, names in [("surname", ["Μ. Π.", "Νίκος Κ."]), ("first-name", ["Μαρία Π.", "Νίκος Κ."])]:
        page = text_of(desk.get(preview, {"order": order}))
        desk.post(f"{preview}confirm/", ticked(page))
        assert (shown(with_a_regular), "Check this one" in page) == (names, order == "first-name")


def test_hiding_surnames_costs_a_page_no_query(anna, desk, school):
    def counts(night):
        night.play()
        for end in ("", "standings/", "screen/", "desk/", "desk/players/", "referee/", "desk/print/pairings/"):
            desk.get(f"/t/{night.id}/{end}")
            with CaptureQueriesContext(connection) as queries:
                text_of(desk.get(f"/t/{night.id}/{end}"))
            yield len(queries)

    assert list(counts(school)) == list(counts(Night(anna, 8)))
