"""The bot in docs/api.md, run from that very text."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.clients import Night, eventually

DOCS = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_bot_tells_a_tournaments_story_once_although_the_server_restarts(installation, tmp_path):
    script, told = tmp_path / "bot.py", tmp_path / "told.txt"
    script.write_text(re.search(r"### A bot.*?```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1])
    web = installation.serve()
    night = Night(installation.organiser(web), [{"name": "Ada"}, {"name": "Ben"}], rounds=1, table_size=2)
    arguments, env = [sys.executable, "-u", script, web.url, night.id], {**os.environ, "no_proxy": "*"}
    with told.open("w") as output:
        bot = installation.enter_context(subprocess.Popen(arguments, stdout=output, env=env))
    installation.callback(bot.kill)

    (match,) = night.draw()["matches"]
    eventually(told.read_text)
    web.stop()
    installation.web(urlsplit(web.url).port)
    night.report(match, (5, 0))
    eventually(lambda: "last game" in told.read_text())

    north, south = (player["label"] for player in match["players"])
    story = [f"Table 1: {north}, {south}", f"Table 1 goes to {south}", "That was the last game."]
    assert told.read_text().splitlines() == story
