"""The outbox for webhooks. It holds ids, and `tournaments.webhooks` writes each message when it sends it."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from gameplay.rules.codec import Json
from tournaments.events.base import Event
from tournaments.events.public import public_events
from tournaments.models import Delivery, Tournament, Webhook
from tournaments.models.webhooks import Problem
from tournaments.runtime.background import after_commit

KEPT_FOR = timedelta(days=14)


def queue_for(tournament: Tournament, events: Sequence[Event]) -> None:
    """Store the deliveries that one revision causes. Without a webhook, that takes one query at most."""
    public = public_events(events)
    if not public:
        return
    owned = Q(tournament=tournament)
    if tournament.league_id:
        owned |= Q(league=tournament.league_id)
    for webhook_id in Webhook.objects.filter(owned).values_list("pk", flat=True):
        _store(webhook_id, tournament, [(name, event.details()) for name, event in public])


def queue_test(webhook: Webhook) -> Delivery:
    return _store(webhook.pk, None, [(Delivery.TEST, {})])[0]


def _store(webhook_id: str, tournament: Tournament | None, events: list[tuple[str, Json]]) -> list[Delivery]:
    """Store deliveries a microsecond apart, because their times are their order."""
    now = timezone.now()
    shared = {"webhook_id": webhook_id, "tournament": tournament, "due_at": now}
    deliveries = Delivery.objects.bulk_create(
        Delivery(type=name, details=details, created_at=now + timedelta(microseconds=order), **shared)
        for order, (name, details) in enumerate(events)
    )
    after_commit("send_webhook", webhook_id)
    return deliveries


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def ready_webhook_ids() -> set[str]:
    """Return the webhooks that have something to send, and may send it now."""
    return set(due().filter(webhook__free_at__lte=timezone.now()).values_list("webhook", flat=True).distinct())


def skip(deliveries: QuerySet[Delivery], problem: str) -> None:
    deliveries.update(status=Delivery.Status.SKIPPED, problem=problem, http_status=None, due_at=None)


def skip_all_pending() -> None:
    """After a restore, send nothing that waited when the backup was made. It has been sent since, or is old news."""
    skip(Delivery.objects.exclude(due_at=None), Problem.OUT_OF_DATE)


def delete_old() -> None:
    Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
