import json
import re
import subprocess
import sys
import zipfile
from itertools import combinations
from pathlib import Path

import httpx
import pytest

from tests.support.clients import PEOPLE, ROSTER, SAMPLES, Night
from tests.support.installation import Installation

ROOT = Path(__file__).parents[2]


@pytest.mark.once
def test_replay_needs_no_database_and_prints_one_state_a_line(blank_installation):
    expected = json.loads((SAMPLES / "games" / "expected.json").read_text())
    output = blank_installation.run("replay", *(SAMPLES / "games" / name for name in expected), "--json").stdout
    for line, state in zip(output.splitlines(), expected.values(), strict=True):
        assert json.loads(line).items() >= state.items()
    assert not list(blank_installation.folder.rglob("*.sqlite3"))


@pytest.mark.once
def test_an_illegal_log_exits_1_with_one_message(installation):
    log = installation.folder / "bad.jsonl"
    log.write_bytes((SAMPLES / "games" / "worked-example-4.jsonl").read_bytes() + b'{"type":"grab","seat":"W"}')
    done = installation.run("replay", "bad.jsonl")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("bad.jsonl: line 14: there is no card to grab\n")


@pytest.mark.once
def test_a_roster_saved_by_greek_excel_reads_like_a_clean_one(installation):
    (installation.folder / "roster.csv").write_bytes(ROSTER.replace("\n", "\r\n").encode("cp1253"))
    assert json.loads(installation.run("roster", "roster.csv", "--json").stdout) == PEOPLE


@pytest.mark.once
def test_draw_gives_a_mixer_with_no_database(blank_installation):
    rounds = json.loads(blank_installation.run("draw", "--players", "16", "--rounds", "5", "--json").stdout)
    pairs = [pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)]
    assert sorted(pairs) == list(combinations(range(1, 17), 2))
    assert not list(blank_installation.folder.rglob("*.sqlite3"))


def test_a_lost_password_is_reset_and_old_tokens_stop_working(installation):
    web = installation.web()
    api = installation.organiser(web)
    assert "Known: anna" in installation.run("password", "ana").stderr
    assert installation.run("password", "anna", input="new saloon door\n" * 2).returncode == 0
    assert api.refused("players/", method="GET")[0] == 401
    with httpx.Client(base_url=web.url, trust_env=False) as browser:
        form = {"csrfmiddlewaretoken": browser.get("/sign-in/").cookies["csrftoken"], "username": "anna"}
        assert browser.post("/sign-in/", data={**form, "password": "new saloon door"}).status_code == 302


def test_a_restart_keeps_everything_and_a_busy_port_is_named(installation):
    web = installation.serve()
    night = Night(installation.organiser(web))
    night.play()
    port = web.url.rsplit(":", 1)[1]
    assert f"Port {port}: Address already in use" in installation.run("serve", "--port", port).stderr
    web.terminate()
    web.wait()
    installation.web(port)
    assert night.draw()["number"] == 2
    assert (installation.run("verify").returncode, installation.complaints()) == (0, [])


@pytest.mark.once
def test_the_wheel_serves_pages_and_static_files_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = f"import sys; sys.path.remove({str(ROOT)!r}); sys.path.append('site'); import config.cli"
    with Installation(tmp_path, [sys.executable, "-c", f"{program}; config.cli.main()"], blank=True) as wheel:
        with httpx.Client(base_url=wheel.web().url, trust_env=False) as browser:
            assets = re.findall(r'"(/static/[^"#]+)', browser.get("/rules/").text + browser.get("/api/v1/docs/").text)
            assert len(assets) > 4
            assert {browser.get(asset).status_code for asset in assets} == {200}
            assert "μονομαχία" in browser.get("/rules/", headers={"Accept-Language": "el"}).text
            assert "There is nothing at this address" in browser.get("/nowhere/").text
        assert len((tmp_path / "data" / "secret-key").read_text()) >= 50
