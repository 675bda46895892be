"""The `crazy-bullets` command."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.core.management import execute_from_command_line

OVERVIEW = """\
usage: crazy-bullets COMMAND [--help]

  serve      run the service; --open opens the browser, --lan lets phones in
  demo       add a simulated league
  password   set an organiser's password
  appoint    make an organiser an administrator
  token      print an API token
  replay     tell a game log as a story, or as JSON
  draw       print a mixer's schedule
  roster     show the players that a file holds
  backup     save everything in one file, even while serving
  restore    fill an empty installation from a backup
  verify     check everything against the game logs
  rebuild    rewrite everything from the game logs
  worker     run Celery's worker, where REDIS_URL is set
  beat       run Celery's beat, where REDIS_URL is set

`crazy-bullets help` also lists Django's own commands."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Greek names, whatever the locale
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(OVERVIEW)
    elif arguments == ["--version"]:
        print(version("crazy-bullets"))
    else:
        execute_from_command_line(["crazy-bullets", *arguments])
