"""Hidden surnames on real processes: the sockets, and a backup."""

from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.support.children import CHILDREN, SHORT_NAMES, confirm, has_short_name, surnames_in
from tests.support.clients import Caller, Night
from tests.support.installation import Installation
from tests.support.leagues import Season


def test_no_socket_carries_a_surname(installation):
    web = installation.serve()
    season = Season(installation.organiser(web))
    confirm(night := season.night(CHILDREN, short_names=True))
    match, other = night.draw()["matches"]
    night.api.post(f"games/{other['games'][0]}/online/", {"online": True})
    with httpx.Client(base_url=web.url, trust_env=False) as phone:
        phone.get(f"/me/?key={night.player(match['seats']['N']).token}")
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in phone.cookies.items())}
    paths = [night.path, f"{night.path}paced/", f"leagues/{season.league}/", f"games/{match['games'][0]}/"]
    paths += [f"tables/{other['games'][0]}/", f"{night.path}me/?after={night.get()['revision']}"]
    with ExitStack() as stack:
        urls = [f"{web.url.replace('http', 'ws')}/ws/{path}" for path in paths]
        sockets = [stack.enter_context(connect(url, proxy=None, additional_headers=cookies)) for url in urls]
        frames = [socket.recv(timeout=30) for socket in sockets]
        night.report(match)
        night.patch("", announcement="Break")
        frames += [socket.recv(timeout=30) for socket in sockets]
        while not has_short_name(frames[-1]):
            frames.append(sockets[-1].recv(timeout=30))
    assert surnames_in(" ".join(frames)) == set()


def test_a_backup_keeps_the_switch_and_the_first_names(installation, tmp_path_factory):
    confirm(night := Night(installation.organiser(installation.web()), CHILDREN, short_names=True))
    installation.run("backup", "school.backup", check=True)
    with Installation(tmp_path_factory.mktemp("restored"), blank=True) as restored:
        restored.run("restore", str(installation.folder / "school.backup"), check=True)
        public = Caller.over_http(restored.web().url)
        assert public.get(night.path)["short_names"]
        assert [entry["label"] for entry in public.get(f"{night.path}entries/")] == SHORT_NAMES
