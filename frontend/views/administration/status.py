"""The page that says whether all is well, and what administrators have done."""

from django.core.paginator import Paginator
from django.http import HttpResponse

from frontend.views.administration.base import administration_page
from frontend.views.base import PageContext
from tournaments.administration import log, status
from tournaments.models import AdministrationEntry

A_PAGE = 50


@administration_page
def status_page(context: PageContext) -> HttpResponse:
    entries = AdministrationEntry.objects.select_related("user")
    listed = Paginator(entries, A_PAGE).get_page(context.request.GET.get("page"))
    lines = [(entry, log.describe(entry)) for entry in listed]
    return context.render("administration/status.html", status=status.current(), listed=listed, lines=lines)
