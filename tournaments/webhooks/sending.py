"""Sending a webhook's deliveries, one request at a time.

One task writes the request, a thread of its own waits for the answer, and a second task stores the outcome. If any of
them is lost, the claim runs out and the next tick sends the same deliveries again.
"""

import ssl
from datetime import timedelta
from functools import partial
from typing import TypedDict

from django.utils import timezone

from gameplay.snapshots import snapshot
from tournaments.events import webhooks as outbox
from tournaments.models import Delivery, Webhook
from tournaments.models.webhooks import Problem
from tournaments.runtime import public_http
from tournaments.runtime.background import after_commit, after_waiting, seconds_until, tick_horizon
from tournaments.webhooks import discord
from tournaments.webhooks.messages import Carried, Message, next_message

CLAIMED_FOR = timedelta(seconds=60)
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600)
DISCORD_RETRIES = 4  # Nobody wants to read their table hours later.


class Outcome(TypedDict):
    http_status: int | None
    problem: str
    pause: float


def send_next(webhook_id: str) -> None:
    if not _claim(webhook_id):
        return
    with snapshot():
        webhook = Webhook.objects.get(pk=webhook_id)
        message = next_message(webhook)
    for problem in set(message.skipped.values()):
        ids = [delivery_id for delivery_id, own in message.skipped.items() if own == problem]
        outbox.skip(Delivery.objects.filter(pk__in=ids), problem)
    if message.carried:
        after_waiting(partial(_post, webhook, message), "settle_webhook", webhook_id, message.carried)
    else:
        _release(webhook, 0)


def _claim(webhook_id: str) -> bool:
    """Take a webhook that has something to send, unless another worker has."""
    now = timezone.now()
    free = Webhook.objects.filter(pk=webhook_id, free_at__lte=now)
    return free.filter(deliveries__due_at__lte=now).exists() and bool(free.update(free_at=now + CLAIMED_FOR))


def _post(webhook: Webhook, message: Message) -> Outcome:
    try:
        answer = public_http.post(webhook.url, message.body, message.headers)
    except (public_http.NotPublic, OSError) as error:
        return {"http_status": None, "problem": str(_problem_of_error(error)), "pause": 0}
    problem = str(_problem_of_status(webhook, answer.status))
    return {"http_status": answer.status, "problem": problem, "pause": answer.pause}


def _problem_of_error(error: Exception) -> Problem:
    match error:
        case public_http.NotPublic():
            return Problem.NOT_PUBLIC
        case ssl.SSLCertVerificationError():
            return Problem.CERTIFICATE
        case TimeoutError():
            return Problem.TIMEOUT
    return Problem.UNREACHABLE


def _problem_of_status(webhook: Webhook, status: int) -> str:
    if status == 410 or (webhook.discord and status in (401, 404)):  # Discord bans those who keep trying.
        return Problem.GONE
    return {2: "", 3: Problem.REDIRECT}.get(status // 100, Problem.REFUSED)


def settle(webhook_id: str, carried: Carried, outcome: Outcome) -> None:
    """Store the outcome of a request, and go on to the next.

    It is not one transaction, which would deadlock with a removal: that locks the deliveries first, and a resend the
    webhook. The claim keeps other senders away.
    """
    webhook = Webhook.objects.get(pk=webhook_id)
    deliveries = list(webhook.deliveries.filter(pk__in=carried, status=Delivery.Status.PENDING))
    for delivery in deliveries:
        delivery.http_status, delivery.problem = outcome["http_status"], outcome["problem"]
        if not delivery.problem:
            _note_success(delivery, carried[delivery.pk])
        elif not (webhook.discord and delivery.http_status == 429 and outcome["pause"]):
            _note_failure(webhook, delivery)
    Delivery.objects.bulk_update(deliveries, ["status", "due_at", "attempts", "lines_sent", "http_status", "problem"])
    if outcome["problem"] == Problem.GONE:
        Webhook.objects.filter(pk=webhook_id).update(gone=True)
    _release(webhook, max(outcome["pause"], discord.PAUSE_SECONDS if webhook.discord else 0))


def _note_success(delivery: Delivery, lines_sent: int | None) -> None:
    if lines_sent is None:
        delivery.status, delivery.due_at, delivery.attempts = Delivery.Status.DELIVERED, None, delivery.attempts + 1
    else:
        delivery.lines_sent = lines_sent


def _note_failure(webhook: Webhook, delivery: Delivery) -> None:
    waits = RETRY_SECONDS[: DISCORD_RETRIES if webhook.discord else None]
    if delivery.attempts >= len(waits) or delivery.problem == Problem.GONE or delivery.type == Delivery.TEST:
        delivery.status, delivery.due_at = Delivery.Status.FAILED, None
    else:
        delivery.due_at = timezone.now() + timedelta(seconds=waits[delivery.attempts])
    delivery.attempts += 1


def _release(webhook: Webhook, pause: float) -> None:
    free_at = timezone.now() + timedelta(seconds=pause)
    Webhook.objects.filter(pk=webhook.pk).update(free_at=free_at)
    if free_at <= tick_horizon():
        after_commit("send_webhook", webhook.pk, countdown=seconds_until(free_at))
