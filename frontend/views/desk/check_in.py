"""Check-in at the desk."""

from django.http import HttpResponse

from frontend.forms.tournament import SwitchesForm
from frontend.views.base import PageContext, button, page
from tournaments.accounts.links import check_in_url
from tournaments.accounts.permissions import Role
from tournaments.actions.setup import tournaments
from tournaments.models import Entry
from tournaments.queries.directory import alphabetical


@page(Role.REFEREE)
def check_in(context: PageContext) -> HttpResponse:
    entries = context.entries_by_id.values()
    elsewhere = Entry.objects.filter(
        tournament__league=context.tournament.league_id or "", tournament__status="finished"
    )
    fee = context.tournament.details.fee  # Somebody who has left may still owe it.
    payments = [entry.paid for entry in entries if entry.paid]
    return context.render(
        "desk/check-in.html",
        entries=alphabetical(each for each in entries if each.coming or each.paid or (fee and not each.absent)),
        expected=sum(each.coming for each in entries),
        payments=payments,
        takings=sum(payments),
        waiting=[entry for entry in entries if entry.status == Entry.Status.WAITING],
        regulars=set(elsewhere.exclude(status__in=Entry.ABSENT).values_list("player", flat=True)),
        present=sum(entry.active for entry in entries),
        url=check_in_url(context.request, context.tournament),
    )


@button
def switch(context: PageContext) -> None:
    tournaments.configure(context.actor, context.tournament, **context.clean(SwitchesForm))
