"""The code at the door of open play."""

from django.test import Client

from tests.support.clients import Night, text_of
from tests.support.open_play import OpenEvening


def door_key(night):
    return night.get("check-in-code/")["key"]


def walk_in(night, name, key):
    return Client().post(f"/t/{night.id}/sign-up/?key={key}", {"name": name}, follow=True)


def names(night):
    return [entry["name"] for entry in night.get("entries/")]


def test_a_name_at_the_door_joins_the_queue_although_sign_up_is_closed(anna):
    evening = OpenEvening(anna, 0, check_in=True)
    walk_in(evening, "Early", door_key(evening))
    evening.open()
    assert "You are in the queue" in text_of(walk_in(evening, "Zoe", door_key(evening)))
    assert (sorted(names(evening)), len(evening.queue()["waiting"])) == (["Early", "Zoe"], 2)


def test_the_door_lets_nobody_in_with_a_wrong_key_or_when_time_is_up(anna):
    evening = OpenEvening(anna, 0).open()
    assert "Sign-up is closed" in text_of(walk_in(evening, "Zoe", "wrong"))
    evening.post("rounds/1/close-queue/")
    assert "Sign-up is closed" in text_of(walk_in(evening, "Zoe", door_key(evening)))
    assert "Time is up" in Client().get(f"/check-in/?key={door_key(evening)}").text
    assert names(evening) == []


def test_the_door_of_a_night_in_rounds_does_not_open_sign_up(anna):
    night = Night(anna, 0)
    assert "Sign-up is closed" in text_of(walk_in(night, "Zoe", door_key(night)))


def test_somebody_with_no_personal_link_leaves_and_joins_again_by_name(anna):
    evening = OpenEvening(anna, 1).open()
    door, (entry,) = f"/check-in/?key={door_key(evening)}", evening.queue()["waiting"]
    for button, waiting in [("leave", []), ("leave", []), ("join", [entry]), ("join", [entry])]:
        assert Client().post(door, {button: entry}).url == door
        assert evening.queue()["waiting"] == waiting
