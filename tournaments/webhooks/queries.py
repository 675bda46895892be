"""Which webhooks may send, and what they have sent."""

from django.db.models import QuerySet

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import organises
from tournaments.models import Delivery, Tournament, Webhook
from tournaments.models.webhooks import Problem


def why_paused(webhook: Webhook) -> Problem | None:
    """Return what keeps a webhook from sending anything. Like a token, it has only the access of whoever added it."""
    owner = webhook.owner
    if owner.why_taken_down:
        return Problem.TAKEN_DOWN
    if not (webhook.added_by.is_active and organises(Actor(webhook.added_by), owner)):
        return Problem.NO_ORGANISER
    if owner.private and not webhook.allow_private:
        return Problem.PRIVATE
    return Problem.GONE if webhook.gone else None


def why_withheld(webhook: Webhook, night: Tournament | None) -> Problem | None:
    """Return what keeps a league's webhook from telling of one of its nights."""
    if webhook.league is None or night is None:
        return None
    if night.takedown_reason:
        return Problem.TAKEN_DOWN
    return None if night.visibility in webhook.league.counted else Problem.HIDDEN_NIGHT


def deliveries_of(webhook: Webhook) -> QuerySet[Delivery]:
    return webhook.deliveries.select_related("tournament").order_by("-created_at")
