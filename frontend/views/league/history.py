"""Who changed what in a league."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.permissions import Role
from tournaments.leagues.queries import audit_log

# A circuit is stored as a league, so these lines would otherwise call it one.
CIRCUIT_SENTENCES = {
    "created": _("Created the circuit."),
    "night_added": _("Created the final."),
    "night_deleted": _("Deleted the final."),
    "taken_down": _("Took the circuit down, as an administrator."),
    "takedown_lifted": _("Allowed the circuit to be public again."),
    "founder_left": _("Left the circuit without an organiser."),
}


@page(Role.ORGANISER, methods=READ_ONLY)
def history(context: PageContext) -> HttpResponse:
    shown = Paginator(audit_log.history_of(context.league), 100).get_page(context.request.GET.get("page"))
    reworded = CIRCUIT_SENTENCES if hasattr(context.league, "circuit") else {}
    lines = [(entry, audit_log.who(entry), reworded.get(entry.action) or audit_log.what(entry)) for entry in shown]
    return context.render("league/history.html", listed=shown, lines=lines)
