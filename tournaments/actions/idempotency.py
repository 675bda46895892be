"""Idempotency keys, which make a request that is sent twice act only once.

A game's events need no key: they are logged with their command's id, which `gameplay.store.find_duplicate` looks up.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils import timezone

from gameplay.store import id_reused
from tournaments.accounts.actor import Actor
from tournaments.models import IdempotencyRecord

KEPT_FOR = timedelta(days=2)


@transaction.atomic
def once(actor: Actor, key: str, request: object, act: Callable[[], Any]) -> Any:
    """Call `act` and store its JSON answer, or return the answer that is already stored for this key.

    A refusal stores nothing, so the request can be retried. If two requests arrive together, the second waits at the
    record's unique key until the first commits.
    """
    record, new = IdempotencyRecord.objects.get_or_create(
        key=_stored_key(actor, key, request), defaults={"digest": _hash(request)}
    )
    if record.digest != _hash(request):
        raise id_reused()
    if new:
        record.answer = act()
        record.save(update_fields=["answer"])
    return record.answer


def find(actor: Actor, key: str, request: object) -> IdempotencyRecord | None:
    return IdempotencyRecord.objects.filter(key=_stored_key(actor, key, request)).first()


def _stored_key(actor: Actor, key: str, request: object) -> str:
    sender = actor.user.pk if actor.user else (actor.referee_ids, actor.player_keys)
    key = ascii((key, request)) if actor.anonymous else key  # Anonymous senders may well pick the same key.
    return _hash((sender, key))


def forget_mentions(*texts: str) -> None:
    """Delete the stored answers that contain any of these texts, either directly or as JSON within JSON."""
    spellings = {
        spelling for text in texts if text for spelling in (json.dumps(text)[1:-1], json.dumps(json.dumps(text))[3:-3])
    }
    records = IdempotencyRecord.objects.values_list("pk", "answer").iterator()
    found = [key for key, answer in records if any(spelling in json.dumps(answer) for spelling in spellings)]
    IdempotencyRecord.objects.filter(pk__in=found).delete()


def forget_old() -> None:
    IdempotencyRecord.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()


def _hash(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()
