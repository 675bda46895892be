"""The outbox for Web Push.

An event only marks subscriptions as due. The message is written when it is sent, so it is never out of date, and a
phone that knows its table already is not told again.
"""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from gameplay.snapshots import snapshot
from tournaments.events.base import Audience, Event
from tournaments.events.registration import Warned
from tournaments.events.rounds import TableFreed, TablesSeated
from tournaments.models import PushSubscription, Tournament
from tournaments.queries.personal import PersonalPage, current_pages
from tournaments.runtime import network, web_push
from tournaments.runtime.background import after_commit
from tournaments.runtime.web_push import Outcome

BATCH, CONNECTIONS = 64, 16
RETRY_AFTER, MOST_ATTEMPTS = timedelta(seconds=30), 5


@dataclass(frozen=True)
class Message:
    subscription: PushSubscription
    name: str
    alert: str
    is_warning: bool = False


def queue_for(tournament: Tournament, event: Event) -> None:
    """Mark the subscriptions of the players whom an event may have moved or warned."""
    if not network.sends_push():
        return
    if isinstance(event, TablesSeated | TableFreed):
        affected = PushSubscription.objects.filter(entry__in=event.players)
    elif isinstance(event, Warned):
        affected = PushSubscription.objects.filter(entry__in=event.players)
        affected.update(warning=event.warning_id)
    elif event.audience == Audience.EVERYBODY:
        affected = PushSubscription.objects.filter(entry__tournament=tournament)
    else:
        return
    if affected.update(due_at=timezone.now(), attempts=0):
        after_commit("send_pushes")


def due() -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(due_at__lte=timezone.now())


def send_due() -> None:
    """Send a batch, several at a time, because a room cannot wait for one answer after another."""
    retry_at = timezone.now() + RETRY_AFTER
    messages = _messages(_claim(retry_at))
    with ThreadPoolExecutor(CONNECTIONS, "push") as pool:
        outcomes = list(pool.map(_send, messages))
    for message, outcome in zip(messages, outcomes, strict=True):
        _settle(message, outcome, retry_at)
    if due().exists():
        after_commit("send_pushes")


def _claim(retry_at: datetime) -> list[PushSubscription]:
    """Take a batch by postponing it, so that no other worker takes it, and it is tried again if this one dies."""
    ids = list(due().order_by("attempts", "due_at").values_list("pk", flat=True)[:BATCH])
    due().filter(pk__in=ids).update(due_at=retry_at, attempts=F("attempts") + 1)
    return list(PushSubscription.objects.filter(pk__in=ids, due_at=retry_at).select_related("entry"))


def _messages(subscriptions: list[PushSubscription]) -> list[Message]:
    groups = defaultdict(list)
    for subscription in subscriptions:
        groups[subscription.entry.tournament_id, subscription.language].append(subscription)
    messages = []
    for (tournament_id, language), group in groups.items():
        with suppress(ObjectDoesNotExist), snapshot(), translation.override(language):
            pages = current_pages(Tournament.objects.get(pk=tournament_id), {each.entry_id for each in group})
            messages += [_message(each, page) for each in group if (page := pages.get(each.entry_id))]
    return messages


def _message(subscription: PushSubscription, page: PersonalPage) -> Message:
    """Tell of a new warning first. Its reason is left out, because anybody can read a locked phone's screen."""
    if any(warning.pk == subscription.warning_id for warning in page.warnings):
        return Message(subscription, page.entry.label, _("You have been given a warning"), is_warning=True)
    return Message(subscription, page.entry.label, page.alert)


def _send(message: Message) -> Outcome:
    subscription = message.subscription
    if message.alert in ("", subscription.last_alert):
        return Outcome.SENT
    url = f"/t/{subscription.entry.tournament_id}/me/"
    tag = subscription.warning_id if message.is_warning else subscription.entry_id
    content = {"title": message.alert, "body": message.name, "tag": tag, "url": url}
    return web_push.send(subscription.endpoint, subscription.p256dh, subscription.auth, json.dumps(content))


def _settle(message: Message, outcome: Outcome, retry_at: datetime) -> None:
    stored = PushSubscription.objects.filter(pk=message.subscription.pk)
    if outcome == Outcome.DEAD:
        stored.delete()
        return
    if outcome == Outcome.SENT and message.is_warning:
        stored.filter(warning=message.subscription.warning_id).update(warning=None)
        stored.update(due_at=timezone.now(), attempts=0)  # A new table may have been waiting behind the warning.
        return
    if outcome == Outcome.SENT:
        stored.update(last_alert=message.alert)
    if outcome == Outcome.SENT or message.subscription.attempts >= MOST_ATTEMPTS:
        stored.filter(due_at=retry_at).update(due_at=None)  # It stays due if another event has marked it meanwhile.
