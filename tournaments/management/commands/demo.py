from typing import Any

from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import DEMO_USERNAME, can_sign_in, find_or_create
from tournaments.leagues.actions import demo
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Adds a simulated league, with a round in play, for the first organiser."

    def handle(self, *args: Any, **options: Any) -> str:
        able = can_sign_in().filter(is_active=True, may_start_events=True)
        organiser = able.order_by("date_joined").first() or find_or_create(DEMO_USERNAME)
        tournament = demo.load(Actor(organiser))
        return f"Added “{tournament.name}” at /t/{tournament.pk}/"
