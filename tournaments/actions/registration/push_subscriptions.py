"""A phone asking to be told its player's table while it is locked."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import require_player
from tournaments.actions.locking import locked_tournament
from tournaments.models import PushSubscription, Tournament
from tournaments.models.people import current_language
from tournaments.queries.personal import current_pages
from tournaments.runtime import network, web_push

MOST_FOR_AN_ENTRY = 5
KEPT_FOR = timedelta(days=30)


def subscribe(actor: Actor, tournament: Tournament, endpoint: str, p256dh: str, auth: str) -> None:
    """Store a subscription. Past the limit, the entry's oldest gives way."""
    if not network.sends_push():
        raise Conflict("no_push", _("Alerts on a locked phone need an https address, which this server does not have."))
    if not (web_push.is_known_service(endpoint) and web_push.are_valid_keys(p256dh, auth)):
        raise Refusal("bad_subscription", _("This browser's notification service is not supported."))
    phone = {"p256dh": p256dh, "auth": auth, "language": current_language()}
    entry = require_player(actor, tournament)
    if entry.push_subscriptions.filter(endpoint=endpoint, **phone).exists():  # Each page load sends it again.
        return
    rate_limits.PUSH.spend(entry.pk)
    with locked_tournament(tournament.pk) as tournament:
        entry = require_player(actor, tournament)
        shown = current_pages(tournament, [entry.pk])[entry.pk].alert
        entry.push_subscriptions.update_or_create(endpoint=endpoint, defaults={**phone, "last_alert": shown})
        for oldest in entry.push_subscriptions.order_by("-created_at", "-pk")[MOST_FOR_AN_ENTRY:]:
            oldest.delete()


def unsubscribe(actor: Actor, tournament: Tournament, endpoint: str) -> None:
    """Stop this phone's alerts, for every player that it has in the tournament."""
    require_player(actor, tournament)
    PushSubscription.objects.filter(entry__tournament=tournament, endpoint=endpoint).delete()


def delete_old() -> None:
    PushSubscription.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
