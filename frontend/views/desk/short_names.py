"""The preview in which the organiser confirms what is shown of each name, when surnames are hidden."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from frontend.views.base import READ_ONLY, PageContext, button, page
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Role
from tournaments.actions.registration import short_names
from tournaments.queries.entries import load_entries
from tournaments.queries.short_names import hidden_without_need, latest_list, preview, unconfirmed_entries

FIELD_PREFIX = "first-name-"
SURNAME_FIRST = {"first-name": False, "surname": True}


@page(Role.ORGANISER, methods=READ_ONLY)
def review(context: PageContext) -> HttpResponse:
    surname_first = SURNAME_FIRST.get(context.request.GET.get("order", ""))
    listed = latest_list(context.tournament, context.entries_by_id)
    proposed, confirmed = preview(context.entries_by_id, surname_first, listed)
    return context.render(
        "desk/short-names.html",
        proposed=proposed,
        confirmed=confirmed,
        surname_first=surname_first,
        more_lists=any(entry.pk not in listed for entry in unconfirmed_entries(context.entries_by_id)),
        can_show=bool(hidden_without_need(context.tournament)),
    )


@button
def confirm(context: PageContext) -> str:
    """Confirm the rows that the preview showed. Anybody who has been removed since is passed over."""
    fields = {pk: FIELD_PREFIX + pk for pk, entry in context.entries_by_id.items() if not entry.player.erased}
    chosen = {pk: context.posted[field] for pk, field in fields.items() if field in context.posted}
    if not chosen:
        raise Refusal("invalid", gettext_noop("Choose the order of the names first."))
    short_names.confirm(context.actor, context.tournament, chosen)
    context.notify(_("Saved."))
    return context.url("short-names" if unconfirmed_entries(load_entries(context.tournament)) else "desk")


def review_or(context: PageContext, destination: str) -> str:
    """Return the preview's address if a short name is waiting to be confirmed, and otherwise `destination`."""
    waiting = context.tournament.short_names and unconfirmed_entries(load_entries(context.tournament))
    return context.url("short-names") if waiting else destination
