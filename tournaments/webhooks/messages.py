"""Making the next request from a webhook's due deliveries."""

import hmac
import json
import time
from base64 import b64decode, b64encode
from dataclasses import dataclass, field

from django.utils import translation

from gameplay.rules.codec import Json
from tournaments.events import webhooks as outbox
from tournaments.models import Delivery, Webhook
from tournaments.models.webhooks import SECRET_PREFIX, Problem
from tournaments.webhooks import discord, payloads
from tournaments.webhooks.queries import why_paused, why_withheld

BATCH = 50
HEADERS = {"Content-Type": "application/json", "User-Agent": "crazy-bullets-webhooks"}

# The deliveries in a request. One that needs a further post has the number of its lines that are sent with this one.
Carried = dict[str, int | None]


@dataclass
class Message:
    """A request, and the deliveries that were passed over on the way to it. It may carry none."""

    body: bytes = b""
    headers: dict[str, str] = field(default_factory=lambda: dict(HEADERS))
    carried: Carried = field(default_factory=dict)
    skipped: dict[str, Problem] = field(default_factory=dict)


def next_message(webhook: Webhook) -> Message:
    """A program gets one delivery at a time, and Discord as many as fit in a post. Call it inside a snapshot."""
    message, post, paused = Message(), discord.Post(), why_paused(webhook)
    due = outbox.due() & webhook.deliveries.all()
    with translation.override(webhook.language):
        for delivery in due.select_related("tournament").order_by("created_at")[:BATCH]:
            problem = paused or why_withheld(webhook, delivery.tournament)
            data = None if problem else payloads.data_of(delivery)
            if data is None:
                message.skipped[delivery.pk] = problem or Problem.OUT_OF_DATE
            elif not webhook.discord:
                _write_signed(message, delivery, data, webhook.secret)
                break
            elif not _add_to_post(message, post, delivery, data):
                break
    if webhook.discord:
        message.body = _encode(post.body())
    return message


def _write_signed(message: Message, delivery: Delivery, data: Json, secret: str) -> None:
    """Write and sign one delivery, by the Standard Webhooks specification."""
    message.body = _encode({"type": delivery.type, "timestamp": delivery.created_at.isoformat(), "data": data})
    message_id, now = f"msg_{delivery.pk}", str(int(time.time()))
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = b64encode(hmac.digest(key, f"{message_id}.{now}.".encode() + message.body, "sha256")).decode()
    message.headers |= {"webhook-id": message_id, "webhook-timestamp": now, "webhook-signature": f"v1,{signature}"}
    message.carried[delivery.pk] = None


def _add_to_post(message: Message, post: discord.Post, delivery: Delivery, data: Json) -> bool:
    """Add a delivery's unsent lines to a post. Returns False once the post is full."""
    heading, lines = discord.describe(delivery.type, data)
    unsent = lines[delivery.lines_sent :]
    added = post.add(heading, unsent)
    if not unsent:
        message.skipped[delivery.pk] = Problem.OUT_OF_DATE
    elif added:
        message.carried[delivery.pk] = None if added == len(unsent) else delivery.lines_sent + added
    return added == len(unsent)


def _encode(body: Json) -> bytes:
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
