"""The list of leagues and tournaments, from which an administrator hands one over or takes it down."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _

from frontend.forms.administration import EventForm, HandoverForm, TakedownForm
from frontend.views.administration.base import administration_button, administration_page
from frontend.views.base import PageContext
from tournaments.accounts.organisers import can_sign_in
from tournaments.administration import competitions, handovers, organisers, takedowns
from tournaments.models.leagues import MAX_TAKEDOWN_REASON

A_PAGE = 25


@administration_page
def events_page(context: PageContext) -> HttpResponse:
    sought = context.request.GET.get("q", "").strip()[:200]
    return context.render(
        "administration/events.html",
        sought=sought,
        listed=Paginator(competitions.listed(sought), A_PAGE).get_page(context.request.GET.get("page")),
        successors=organisers.listed().filter(pk__in=can_sign_in(), is_active=True),
        longest_reason=MAX_TAKEDOWN_REASON,
    )


@administration_button
def hand_over(context: PageContext) -> None:
    fields = context.clean(HandoverForm)
    event, successor = fields["event"], fields["organiser"]
    handovers.hand_over(context.actor, event, successor, new_player_links=fields["new_player_links"])
    context.notify(_("“%(name)s” now belongs to %(person)s.") % {"name": event.name, "person": successor.username})


@administration_button
def take_down(context: PageContext) -> None:
    fields = context.clean(TakedownForm)
    takedowns.take_down(context.actor, **fields)
    context.notify(_("“%(name)s” is taken down. Its organiser sees your reason.") % {"name": fields["event"].name})


@administration_button
def lift_takedown(context: PageContext) -> None:
    takedowns.lift(context.actor, event := context.clean(EventForm)["event"])
    context.notify(_("Its organiser can now make “%(name)s” public again.") % {"name": event.name})
