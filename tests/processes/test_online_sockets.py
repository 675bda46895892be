import json
import os
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.clients import Caller


@contextmanager
def seated(web, table, token):
    url = f"{web.url.replace('http', 'ws')}/ws/tables/{table}/"
    with connect(url, proxy=None, additional_headers={"Authorization": f"Token {token}"}) as socket:
        yield socket


def play_until(sockets, seq):
    """Each reveals in turn and grabs in duels, S claiming the shorter reaction. Returns N's frames."""
    frames = []
    while not frames or frames[-1]["seq"] < seq:
        frames.append(frame := json.loads(sockets["N"].recv(timeout=30)))
        if frame["phase"] == "turn":
            sockets[frame["state"]["next"]].send('{"type": "reveal"}')
        for seat in frame["state"]["duel"] if frame["phase"] == "card" else ():
            grab = {"type": "grab", "card": frame["card"]["seq"], "reaction": 0}
            sockets[seat].send(json.dumps(grab))
    return frames


def test_a_game_goes_on_across_web_processes_and_after_they_are_killed(installation):
    several = os.environ.get("REDIS_URL") and os.environ.get("DATABASE_URL")
    webs = [installation.web() for _ in range(2 if several else 1)]
    api = Caller.over_http(webs[0].url)
    table = api.post("tables/", {"players": 2})["id"]
    north, south = (api.post(f"tables/{table}/seats/", {})["token"] for _ in range(2))
    with seated(webs[0], table, north) as one, seated(webs[-1], table, south) as other:
        for nonsense in ("[", "[]", '{"type": ["grab"]}', '{"type": "grab", "card": 1e999, "seat": {}}'):
            other.send(nonsense)
        frames = play_until({"N": one, "S": other}, 6)
    for web in webs:
        web.kill(), web.wait()
    web = installation.web()
    with seated(web, table, north) as one, seated(web, table, south) as other:
        frames += play_until({"N": one, "S": other}, 12)
        with pytest.raises(ConnectionClosed, match="1008"):
            [(other.send("ping"), other.recv(timeout=30)) for _ in range(5000)]
    log = Caller.over_http(web.url).get(f"games/{table}/events/")["events"]
    for frame in frames:
        assert not frame["card"] or log[frame["card"]["seq"] - 1]["card"] == frame["card"]["card"]
        assert not frame["card"] or frame["card"]["seq"] <= frame["seq"]
    assert (installation.run("verify").returncode, installation.complaints()) == (0, [])
