"""Adding, testing and removing webhooks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import require_user
from tournaments.actions.locking import editing, editing_league
from tournaments.events import webhooks as outbox
from tournaments.events.emit import emit
from tournaments.events.leagues import LeagueWebhookAdded, LeagueWebhookRemoved, log_league_event
from tournaments.events.setup import WebhookAdded, WebhookRemoved
from tournaments.models import Delivery, League, Tournament, Webhook
from tournaments.models.people import current_language
from tournaments.models.webhooks import MAX_URL, Problem
from tournaments.runtime import public_http
from tournaments.runtime.background import after_commit
from tournaments.webhooks import discord
from tournaments.webhooks.queries import why_paused

MAX_WEBHOOKS = 5  # For each tournament or league.
PRIVATE_WARNING = _(
    "This event is private. A webhook sends its players' names, tables and results to another service, "
    "where other people may see them."
)


def add(actor: Actor, owner: Tournament | League, url: str, language: str = "", allow_private: bool = False) -> Webhook:
    url = _checked_address(url)
    with _editing(actor, owner) as owner:
        _check_can_add(owner, url)
        if owner.private and not allow_private:
            raise Conflict("private_event", PRIVATE_WARNING).with_facts(confirm_with="allow_private")
        _log(actor, owner, added=True)
        return owner.webhooks.create(
            added_by=require_user(actor),
            url=url,
            discord=discord.is_discord(url),
            language=language or current_language(),
            allow_private=allow_private,
        )


def _checked_address(url: str) -> str:
    """Return the address to store. Its name is resolved only when something is sent, since the answer can change."""
    try:
        url = _in_ascii(url)
        public_http.check_host(urlsplit(url).hostname or "")
    except ValueError:
        message = _("Give a whole address, such as https://example.org/hook, with no username or password in it.")
        raise Refusal("bad_address", message) from None
    except public_http.NotPublic:
        raise Refusal("not_public", _("A webhook needs an address on the public internet.")) from None
    if not discord.is_discord(url):
        return url
    if address := discord.address_for(url):
        return address
    message = _("That is not a Discord webhook. Copy one from the channel's settings, under Integrations.")
    raise Refusal("bad_address", message)


def _in_ascii(url: str) -> str:
    """Return a web address as it goes over the wire, or raise `ValueError`."""
    parts = urlsplit(url)
    host = parts.netloc.encode("idna").decode().lower()
    path, query = (quote(part, safe="%/:?@!$&'()*+,;=") for part in (parts.path, parts.query))
    encoded = parts._replace(netloc=host, path=path, query=query, fragment="").geturl()
    well_formed = re.fullmatch(r"([a-z0-9][a-z0-9_.-]*|\[[0-9a-f:.]+\])(:[0-9]+)?", host) and parts.port != 0
    if parts.scheme not in ("http", "https") or not well_formed or " " in url or len(encoded) > MAX_URL:
        raise ValueError
    (urlsplit(encoded).hostname or "").encode("idna")  # It refuses an empty label, as the resolver would.
    return encoded


def _check_can_add(owner: Tournament | League, url: str) -> None:
    league = owner if isinstance(owner, League) else owner.league
    if league and (league.is_demo or league.demo_game):
        raise Conflict("demo", _("The demo sends nothing. Add the webhook to an event of your own."))
    if owner.why_taken_down:
        raise _paused(Problem.TAKEN_DOWN)
    if owner.webhooks.filter(url=url).exists():
        raise Conflict("webhook_exists", _("There is a webhook with that address here already."))
    if owner.webhooks.count() >= MAX_WEBHOOKS:
        message = _("There can be %(count)s webhooks here at most. Remove one first.")
        raise Conflict("too_many_webhooks", message, count=MAX_WEBHOOKS)


def remove(actor: Actor, webhook: Webhook) -> None:
    """Remove a webhook, with all that it has sent or was about to send."""
    with _editing(actor, webhook.owner) as owner:
        if owner.webhooks.filter(pk=webhook.pk).delete()[0]:
            _log(actor, owner, added=False)


def send_test(actor: Actor, webhook: Webhook) -> Delivery:
    with _sending_by_hand(actor, webhook) as webhook:
        return outbox.queue_test(webhook)


def resend(actor: Actor, delivery: Delivery) -> None:
    """Send a delivery now, under the id that it had. One that had ended starts its attempts anew."""
    with _sending_by_hand(actor, delivery.webhook) as webhook:
        stored = webhook.deliveries.filter(pk=delivery.pk)
        stored.filter(due_at=None).update(attempts=0, lines_sent=0, problem="", http_status=None)
        stored.update(status=Delivery.Status.PENDING, due_at=timezone.now())
        after_commit("send_webhook", webhook.pk)


@contextmanager
def _sending_by_hand(actor: Actor, webhook: Webhook) -> Iterator[Webhook]:
    """Yield a fresh copy of a webhook that may send. An address that was gone gets another chance."""
    with _editing(actor, webhook.owner) as owner:
        rate_limits.WEBHOOK.spend(require_user(actor).pk)
        owner.webhooks.filter(pk=webhook.pk).update(gone=False)
        webhook = owner.webhooks.get(pk=webhook.pk)
        if problem := why_paused(webhook):
            raise _paused(problem)
        yield webhook


def _paused(problem: Problem) -> Conflict:
    return Conflict(problem.value, "%(cause)s", cause=str(problem.label))


@contextmanager
def _editing(actor: Actor, owner: Tournament | League) -> Iterator[Tournament | League]:
    if isinstance(owner, League):
        with editing_league(actor, owner.pk) as league:
            yield league
    else:
        with editing(actor, owner.pk) as tournament:
            yield tournament


def _log(actor: Actor, owner: Tournament | League, *, added: bool) -> None:
    """Write a line in History. It names no address, since any part of one can be a secret."""
    if isinstance(owner, League):
        log_league_event(actor, owner.pk, LeagueWebhookAdded() if added else LeagueWebhookRemoved())
    else:
        emit(actor, owner, WebhookAdded() if added else WebhookRemoved())
