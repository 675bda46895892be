"""Appointing administrators, and deciding what organisers may do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import can_sign_in
from tournaments.accounts.permissions import require_administrator
from tournaments.actions import passwords
from tournaments.administration import log
from tournaments.models import AdministrationEntry, OrganiserPolicy, User


def listed() -> QuerySet[User]:
    """Return the organisers, with those who are suspended and without closed accounts."""
    return User.objects.filter(Q(is_active=True) | Q(is_suspended=True), is_organiser=True).order_by(Lower("username"))


def administrators() -> QuerySet[User]:
    return can_sign_in().filter(is_administrator=True, is_active=True)


def lock_administrators() -> list[User]:
    """Lock the administrators until the transaction ends, so that two of them cannot remove each other at once."""
    return list(administrators().select_for_update(no_key=True).order_by("pk"))


def require_another_administrator(user: User) -> None:
    """Refuse if this user is the last administrator. Call it in the transaction that takes their access away."""
    if lock_administrators() == [user]:
        message = _("“%(name)s” is the only administrator. Make somebody else an administrator first.")
        raise Conflict("last_administrator", message, name=user.username)


@contextmanager
def administering(actor: Actor) -> Iterator[User]:
    """Lock the administrators for one transaction, and yield the actor's account if it is still one of them."""
    user = require_administrator(actor)
    with transaction.atomic():
        lock_administrators()
        yield require_administrator(Actor(User.objects.get(pk=user.pk)))


def locked_organiser(user: User) -> User:
    return listed().select_for_update(no_key=True).get(pk=user.pk)


def check_can_sign_in(user: User) -> None:
    _check_not_suspended(user)
    if not user.has_usable_password():
        raise Conflict("no_password", _("“%(name)s” has no password yet, and so cannot sign in."), name=user.username)


def _check_not_suspended(user: User) -> None:
    if user.is_suspended:
        raise Conflict("suspended", _("“%(name)s” is suspended. Lift the suspension first."), name=user.username)


def appoint(actor: Actor, user: User) -> None:
    with administering(actor) as administrator:
        _appoint(administrator, user)


@transaction.atomic
def appoint_by_command(user: User) -> None:
    _appoint(None, user)


def appoint_if_first(user: User) -> bool:
    """Appoint an organiser whose password was set by command, if there is no administrator yet."""
    first = user.is_organiser and user.is_active and not administrators().exists()
    if first:
        appoint_by_command(user)
    return first


def _appoint(administrator: User | None, user: User) -> None:
    user = locked_organiser(user)
    check_can_sign_in(user)
    if not user.is_administrator:
        User.objects.filter(pk=user.pk).update(is_administrator=True, may_start_events=True)
        log.record(administrator, "appointed", person=user.pk)


def demote(actor: Actor, user: User) -> None:
    """Make an administrator an ordinary organiser. The invitations and password links that they made stop working."""
    with administering(actor) as administrator:
        require_another_administrator(user)
        if User.objects.filter(pk=user.pk, is_administrator=True).update(is_administrator=False):
            end_links_made_by(user)
            log.record(administrator, "demoted", person=user.pk)


def end_links_made_by(user: User) -> None:
    """End the links with which a former administrator could get into a new account, or somebody else's."""
    user.organiser_invitations.all().delete()
    issued = AdministrationEntry.objects.filter(user=user, action="password_link_issued")
    people = [entry.details["person"] for entry in issued]
    User.objects.filter(pk__in=people).update(password_link_version=F("password_link_version") + 1)


def issue_password_link(actor: Actor, user: User) -> str:
    """Return the path at which an organiser can choose a new password. The old one works until they do."""
    with administering(actor) as administrator:
        user = locked_organiser(user)
        _check_not_suspended(user)
        log.record(administrator, "password_link_issued", person=user.pk)
        return passwords.reset_path(user)


def issue_password_link_by_command() -> str | None:
    """Return the path of a password link for the earliest administrator, if there is one."""
    user = administrators().order_by("date_joined", "pk").first()
    if user is None:
        return None
    log.record(None, "password_link_issued", person=user.pk)
    return passwords.reset_path(user)


def set_may_start_events(actor: Actor, user: User, allowed: bool) -> None:
    with administering(actor) as administrator:
        if User.objects.filter(pk=user.pk, may_start_events=not allowed).update(may_start_events=allowed):
            log.record(administrator, "own_events_allowed" if allowed else "own_events_forbidden", person=user.pk)


def set_co_organisers_start_events(actor: Actor, allowed: bool) -> None:
    """Decide whether those who become organisers by a league's invitation, from now on, may start their own events."""
    with administering(actor) as administrator:
        policy = OrganiserPolicy.current()
        if policy.co_organisers_start_events != allowed:
            policy.co_organisers_start_events = allowed
            policy.save()
            log.record(administrator, "co_organisers_allowed" if allowed else "co_organisers_forbidden")
