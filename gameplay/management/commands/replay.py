import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from gameplay.files import read_text
from gameplay.messages import say
from gameplay.rules.codec import state_to_json
from gameplay.rules.log import Step, replay_text
from gameplay.rules.refusal import Refusal
from gameplay.rules.story import situation, tell


class Command(BaseCommand):
    help = "Replays game logs, and tells each as a story or prints its final state as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="one state a line")

    def handle(self, *args: Any, **options: Any) -> None:
        for path in options["files"]:
            try:
                steps = replay_text(read_text(path))
            except Refusal as refusal:
                raise CommandError(f"{path}: {say(refusal.sentence)}") from None
            if options["json"]:
                self.stdout.write(json.dumps(state_to_json(steps[-1].play.state)))
            else:
                self.stdout.write(f"{path}\n{story(steps)}")


def story(steps: list[Step]) -> str:
    state = steps[-1].play.state
    lines = [f"{seq:4}  {say(sentence)}" for seq, sentence in tell(steps, state.players)]
    if not state.finished:
        lines.append(f"      {say(situation(state, state.players))}")
    return "\n".join(lines)
