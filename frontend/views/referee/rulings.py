"""A referee's pages about players: their warnings and, for a head referee, points and disqualification."""

from django.http import HttpResponse

from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.permissions import Role
from tournaments.actions.registration.warnings import may_withdraw
from tournaments.queries.directory import alphabetical
from tournaments.queries.warnings import warnings_by_entry, warnings_in


@page(Role.REFEREE, methods=READ_ONLY)
def players(context: PageContext) -> HttpResponse:
    warnings = warnings_by_entry(context.tournament)
    present = alphabetical(entry for entry in context.entries_by_id.values() if not entry.absent)
    return context.render("referee/players.html", rows=[(entry, len(warnings.get(entry.pk, ()))) for entry in present])


@page(Role.REFEREE, methods=READ_ONLY)
def player(context: PageContext) -> HttpResponse:
    tournament, entry = context.tournament, context.entries_by_id[context.entry.pk]
    warnings = warnings_in(tournament).filter(entry=entry)
    return context.render(
        "referee/player.html",
        entry=entry,
        warnings=[(warning, may_withdraw(context.actor, tournament, warning)) for warning in warnings],
    )
