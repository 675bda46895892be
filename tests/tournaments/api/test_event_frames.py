"""The frames of the socket that names a tournament's events. Real sockets are in `processes/test_sockets.py`."""

import json

from tests.support.clients import Night, events_of, result
from tournaments.api.consumers import TournamentEventsConsumer
from tournaments.queries import public_events


def frame(night, after=0):
    return json.loads(TournamentEventsConsumer.read(night.id, after).text)


def types(night, after=0):
    return [event["type"] for event in frame(night, after)["events"]]


def test_events_come_in_order_from_any_revision(anna):
    night = Night(anna, players=2, rounds=1, table_size=2)
    (match,) = night.draw()["matches"]
    drawn = frame(night)["revision"]
    night.report(match, (0, 5))
    anna.post(events_of(match), night.correction(match, (4, 0)))
    assert types(night) == ["round.published", "result.recorded", "tournament.finished", "result.corrected"]
    assert types(night, drawn) == types(night)[1:]
    assert frame(night)["events"][-1]["data"] == {
        "round": 1,
        "table": "1",
        "game": match["games"][0],
        "result": [
            {"entry": match["seats"]["S"], "place": 1, "forfeit": False, "cards_left": [0]},
            {"entry": match["seats"]["N"], "place": 2, "forfeit": False, "cards_left": [4]},
        ],
    }
    now = night.get()["revision"]
    assert frame(night, now) == {"revision": now, "events": [], "gap": False}


def test_drafts_calls_reports_and_previews_have_no_event(anna):
    night = Night(anna, player_reports=True)
    draft = night.draw(draft=True)
    one, other = (match["seats"]["N"] for match in draft["matches"])
    night.post("rounds/1/swap/", {"one": one, "other": other})
    night.post("rounds/1/redraw/")
    assert types(night) == []
    match = night.post("rounds/1/publish/")["matches"][0]
    player = night.player(match["seats"]["N"])
    player.post(f"games/{match['games'][0]}/call/")
    player.post(f"games/{match['games'][0]}/report/", {"result": result(match)})
    anna.post(events_of(match), night.correction(match, (0, 1, 2, 3), dry_run=True))
    assert types(night) == ["round.published"]


def test_a_frame_says_so_when_it_cannot_resume(anna, monkeypatch):
    night = Night(anna)
    night.play()
    now = night.get()["revision"]
    gap = {"revision": now, "events": [], "gap": True}
    assert frame(night, now + 1) == gap
    monkeypatch.setattr(public_events, "MOST_EVENTS", 3)
    assert len(types(night)) == 3
    monkeypatch.setattr(public_events, "MOST_EVENTS", 2)
    assert frame(night) == gap


def test_an_imported_tournaments_past_is_a_gap_and_its_future_is_told(anna):
    night = Night(anna)
    night.play()
    copy = Night.existing(anna, anna.post("imports/", night.get("export.json"))["id"])
    first = frame(copy)
    assert (first["gap"], first["events"]) == (True, [])
    copy.draw()
    assert types(copy, first["revision"]) == ["round.published"]
