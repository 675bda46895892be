"""Who changed what in a league."""

from django.core.paginator import Paginator
from django.http import HttpResponse

from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.permissions import Role
from tournaments.leagues.queries import audit_log


@page(Role.ORGANISER, methods=READ_ONLY)
def history(context: PageContext) -> HttpResponse:
    shown = Paginator(audit_log.history_of(context.league), 100).get_page(context.request.GET.get("page"))
    lines = [(entry, audit_log.who(entry), audit_log.what(entry)) for entry in shown]
    return context.render("league/history.html", listed=shown, lines=lines)
