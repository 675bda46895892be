"""Inviting a new organiser, who need not belong to any league."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import expired_link_error, require_user
from tournaments.administration import log
from tournaments.administration.organisers import administering
from tournaments.models import OrganiserInvitation, User


def open_invitations() -> QuerySet[OrganiserInvitation]:
    recent = OrganiserInvitation.objects.filter(created_at__gt=timezone.now() - OrganiserInvitation.VALID_FOR)
    return recent.filter(invited_by__is_active=True).order_by("created_at")


def find(key: str) -> OrganiserInvitation:
    invitation = open_invitations().filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        raise expired_link_error()
    return invitation


def invite(actor: Actor) -> OrganiserInvitation:
    with administering(actor) as administrator:
        log.record(administrator, "organiser_invited")
        return administrator.organiser_invitations.create()


def revoke(actor: Actor, invitation_id: str) -> None:
    with administering(actor) as administrator:
        if OrganiserInvitation.objects.filter(pk=invitation_id).delete()[0]:
            log.record(administrator, "invitation_revoked")


@transaction.atomic
def accept(actor: Actor, key: str) -> User:
    """Make the actor an organiser. One who already is, such as the sender trying the link, does not use it up."""
    user, invitation = require_user(actor), find(key)
    if user.is_organiser and user.may_start_events:
        return user
    if not OrganiserInvitation.objects.filter(pk=invitation.pk).delete()[0]:  # Somebody else was quicker.
        raise expired_link_error()
    User.objects.filter(pk=user.pk).update(is_organiser=True, may_start_events=True)
    log.record(invitation.invited_by, "invitation_accepted", person=user.pk)
    return user
