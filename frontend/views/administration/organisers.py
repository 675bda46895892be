"""The list of organisers, and what an administrator can do about each."""

from typing import Any

from django.conf import settings
from django.db.models import Count
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.administration import AllowedForm, InvitationForm, OrganiserForm, OwnEventsForm
from frontend.views.administration.base import administration_button, administration_page
from frontend.views.base import PageContext
from tournaments.accounts.links import account_url
from tournaments.administration import invitations, organisers, suspensions
from tournaments.models import OrganiserPolicy, User


@administration_page
def organisers_page(context: PageContext) -> HttpResponse:
    """List the organisers. A POST makes a password link, which is shown this once and is stored nowhere."""
    request, issued = context.request, {}
    if context.posted is not None:
        issued = _password_link(context)
    return context.render(
        "administration/organisers.html",
        organisers=organisers.listed().annotate(league_count=Count("leagues")),
        administrator_count=organisers.administrators().count(),
        invitations=[
            (invitation, account_url(request, f"{reverse('organiser-invitation')}?key={invitation.key}"))
            for invitation in invitations.open_invitations()
        ],
        links_work_only_here=not account_url(request, "/").startswith("https:"),
        policy=OrganiserPolicy.current(),
        **issued,
    )


def _password_link(context: PageContext) -> dict[str, Any]:
    user = _chosen(context)
    url = account_url(context.request, organisers.issue_password_link(context.actor, user))
    return {"password_link": url, "password_link_for": user, "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600)}


def _chosen(context: PageContext) -> User:
    user: User = context.clean(OrganiserForm)["organiser"]
    return user


@administration_button
def invite(context: PageContext) -> str:
    return f"{reverse('organisers')}#invitation-{invitations.invite(context.actor).pk}"


@administration_button
def revoke_invitation(context: PageContext) -> None:
    invitations.revoke(context.actor, context.clean(InvitationForm)["invitation"])
    context.notify(_("The invitation no longer works."))


@administration_button
def suspend(context: PageContext) -> None:
    suspensions.suspend(context.actor, user := _chosen(context))
    context.notify(_("%(name)s is suspended. Their leagues and tournaments carry on.") % {"name": user.username})


@administration_button
def lift_suspension(context: PageContext) -> None:
    suspensions.lift(context.actor, user := _chosen(context))
    context.notify(_("%(name)s can sign in again.") % {"name": user.username})


@administration_button
def appoint(context: PageContext) -> None:
    organisers.appoint(context.actor, user := _chosen(context))
    context.notify(_("%(name)s is an administrator.") % {"name": user.username})


@administration_button
def demote(context: PageContext) -> str | None:
    organisers.demote(context.actor, user := _chosen(context))
    context.notify(_("%(name)s is no longer an administrator.") % {"name": user.username})
    return reverse("home") if user == context.actor.user else None


@administration_button
def own_events(context: PageContext) -> None:
    fields = context.clean(OwnEventsForm)
    organisers.set_may_start_events(context.actor, fields["organiser"], fields["allowed"])
    context.notify(_("Saved."))


@administration_button
def co_organisers(context: PageContext) -> None:
    organisers.set_co_organisers_start_events(context.actor, **context.clean(AllowedForm))
    context.notify(_("Saved."))
