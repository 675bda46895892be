import json
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.clients import Caller, Night, command, events_of, result
from tests.support.installation import Installation
from tests.support.leagues import Season

MISS = {"type": "reveal", "seat": "N", "live": []}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("sockets")) as running:
        running.front = running.serve()
        running.api = running.organiser(running.front)
        yield running
        assert running.complaints() == []


@contextmanager
def watching(web, path, caller=None):
    headers = {"Authorization": f"Token {caller.token}"} if caller and caller.token else None
    with connect(f"{web.url.replace('http', 'ws')}/ws/{path}", proxy=None, additional_headers=headers) as socket:
        socket.frame = lambda: json.loads(socket.recv(timeout=20))
        yield socket


def test_a_game_socket_sends_the_backlog_then_every_event_in_order(service):
    match = Night(service.api).draw()["matches"][0]
    service.api.post(events_of(match), command(MISS, MISS))
    with watching(service.front, f"games/{match['games'][0]}/?after=1") as socket:
        assert [event["seq"] for event in socket.frame()["events"]] == [2, 3]
        for after in range(3, 23):
            answer = service.api.post(events_of(match), command(MISS, after=after))
        seen = []
        while len(seen) < 20:
            frame = socket.frame()
            seen += [event["seq"] for event in frame["events"]]
        assert (seen, frame["state"]) == (list(range(4, 24)), answer["state"])


def test_a_tournament_socket_tells_of_changes_and_of_deletion(service):
    night = Night(service.api)
    night.standings()
    with watching(service.front, f"tournaments/{night.id}/") as socket:
        revision = socket.frame()["revision"]
        night.draw()
        assert socket.frame()["revision"] > revision
        service.api.call("DELETE", night.path)
        with pytest.raises(ConnectionClosed, match="4404"):
            [socket.frame() for _ in range(5)]


def next_events(socket):
    """The next frame that names any event."""
    frame = next(frame for frame in iter(socket.frame, None) if frame["events"])
    return frame["revision"], [event["type"] for event in frame["events"]]


def test_a_tournament_socket_names_its_events_on_request_and_resumes(service):
    night = Night(service.api)
    first, second = night.draw()["matches"]
    path = f"tournaments/{night.id}/events/"
    with watching(service.front, path) as socket, watching(service.front, f"tournaments/{night.id}/") as plain:
        assert socket.frame()["events"] == []
        night.report(first)
        revision, types = next_events(socket)
        assert types == ["result.recorded"]
        assert [list(plain.frame()), list(plain.frame())] == [["revision"], ["revision"]]
    night.report(second)
    night.draw()
    with watching(service.front, f"{path}?after={revision}") as socket:
        assert next_events(socket)[1] == ["result.recorded", "round.published"]
    with watching(service.front, f"{path}?after=99999") as socket:
        assert socket.frame()["gap"]
        night.report(night.round(2)["matches"][0])
        assert next_events(socket)[1] == ["result.recorded"]


def test_a_private_tournaments_events_are_for_those_who_may_see_it(service):
    night = Night(service.api)
    path = f"tournaments/{night.id}/events/?after=0"
    with watching(service.front, path) as socket:
        night.patch("", visibility="private")
        night.draw()
        with pytest.raises(ConnectionClosed, match="4403"):
            next_events(socket)
    with pytest.raises(InvalidStatus), watching(service.front, path):
        pass
    with watching(service.front, path, service.api) as socket:
        assert next_events(socket)[1] == ["round.published"]


def test_every_role_can_watch_a_socket_and_none_can_write_through_it(service):
    night = Night(service.api)
    match = night.draw()["matches"][0]
    night.standings()
    roles = [
        Caller.over_http(service.front.url),
        night.referee(),
        service.organiser(service.front, "bob"),
        night.api,
    ]
    for caller in roles:
        for path, key in ((f"games/{match['games'][0]}/", "seq"), (f"tournaments/{night.id}/", "revision")):
            with watching(service.front, path, caller) as socket:
                assert key in socket.frame()
                socket.send(json.dumps(command(result(match))))
                socket.send("ping")
                assert socket.frame() == {"pong": True}
    assert service.api.get(events_of(match))["seq"] == 1


@pytest.mark.parametrize("path", ["games/none/", "tournaments/none/", "elsewhere/", "games/none/?after=x"])
def test_a_socket_for_nothing_is_refused(service, path):
    with pytest.raises(InvalidStatus, match="403"), watching(service.front, path):
        pass


def test_an_oversized_body_is_refused(service):
    assert service.api.refused("tournaments/", {"name": "x" * 2_200_000}) == (413, "too_large")
    assert service.api.refused("imports/", {"name": "x" * 2_200_000}) == (400, "not_an_archive")


def test_the_beat_draws_the_next_round_by_itself(service):
    night = Night(service.api, pace="auto", grace_seconds=0)
    night.play()
    with watching(service.front, f"tournaments/{night.id}/") as socket:
        while [round_["status"] for round_ in night.get("rounds/")] != ["finished", "published"]:
            assert socket.frame()["revision"]


@pytest.mark.cluster
def test_a_result_goes_through_a_celery_worker_to_a_socket_on_a_second_web_process(installation):
    installation.env["REDIS_URL"] = urlsplit(installation.env["REDIS_URL"])._replace(path="/15").geturl()
    first, second, worker = installation.web(), installation.web(), installation.start("worker")
    night = Night(installation.organiser(first))
    match = night.draw()["matches"][0]
    night.standings()
    worker.terminate()
    worker.wait()
    with (
        watching(second, f"games/{match['games'][0]}/?after=1") as game,
        watching(second, f"tournaments/{night.id}/") as tournament,
    ):
        revision = tournament.frame()["revision"]
        assert game.frame()["events"] == []
        night.report(match, by=night.referee())
        assert game.frame()["state"]["finished"]
        while revision < night.get()["revision"]:
            revision = tournament.frame()["revision"]
        assert not night.get("standings/")["current"]
        installation.start("worker")
        assert tournament.frame()["revision"] == revision + 1
    rows = Caller.over_http(second.url).get(night.path + "standings/")["rows"]
    assert (rows[0]["entry"], rows[0]["points"]) == (match["seats"]["N"], 3)
    assert installation.complaints() == []


def test_going_private_and_revoking_a_link_take_effect_on_open_sockets(service):
    night = Night(service.api)
    game, referee = f"games/{night.draw()['matches'][0]['games'][0]}/", night.referee()
    for caller, shut_out in (
        (None, lambda: night.patch("", visibility="private")),
        (referee, lambda: service.api.post(f"referee-links/{night.get('referee-links/')[0]['id']}/revoke/")),
    ):
        with watching(service.front, game, caller) as one, watching(service.front, night.path, caller) as other:
            one.frame(), other.frame()
            shut_out()
            for socket in (one, other):
                with pytest.raises(ConnectionClosed, match="4403"):
                    [socket.frame() for _ in range(5)]
        with pytest.raises(InvalidStatus, match="403"), watching(service.front, game, caller):
            pass
    with watching(service.front, game, night.player(night.entries[0])) as socket:
        assert socket.frame()["seq"] == 1


def test_a_league_socket_tells_of_its_nights_and_never_goes_back(service):
    season = Season(service.api)
    with watching(service.front, f"leagues/{season.league}/") as socket:
        seen = [socket.frame()["revision"]]
        night = season.played("Ada Ben")
        seen.append(socket.frame()["revision"])
        night.standings()
    for _ in range(2):
        with watching(service.front, f"leagues/{season.league}/") as socket:
            seen.append(socket.frame()["revision"])
        service.api.raw("DELETE", night.path)
    assert seen[0] < seen[1] <= seen[2] < seen[3]


def test_another_sites_page_gets_no_socket(service):
    url = f"{service.front.url.replace('http', 'ws')}/ws/{Night(service.api).path}"
    with connect(url, proxy=None, origin=service.front.url) as socket:
        assert "revision" in json.loads(socket.recv(timeout=20))
    with pytest.raises(InvalidStatus, match="403"), connect(url, proxy=None, origin="https://elsewhere.test"):
        pass
