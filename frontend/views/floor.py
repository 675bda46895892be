"""A player's own page, and the desk's handling of what comes in from the floor."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.forms.floor import AnnouncementForm, LogForm, QueueForm
from frontend.personal.regions import Regions
from frontend.views.page import READ_ONLY, Visit, button, page
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain
from tournaments.accounts.actor import remember_entry, show_entry, shown_entry_id
from tournaments.actions import players, tournaments, versions
from tournaments.models import Entry
from tournaments.permissions import Forbidden, Role, entries_held, holds_entry, require_player
from tournaments.queries.personal import ranks_of


@page(get_writes=True)
def open_personal_link(visit: Visit) -> HttpResponse:
    key = visit.request.GET.get("key", "")
    entry = Entry.objects.filter(key=key).first() if key.isalnum() else None
    if entry is None:
        raise Forbidden("bad_link", _("This personal link is not valid any more. Ask the organiser for a new one."))
    remember_entry(visit.request, entry)
    return redirect("me", entry.tournament_id)


@page(methods=READ_ONLY)
def me(visit: Visit) -> HttpResponse:
    held, shown = entries_held(visit.actor, visit.tournament), shown_entry_id(visit.request, visit.tournament)
    regions = Regions(visit.tournament, visit.outlook)
    on_this_phone = [regions.roll[entry.pk] for entry in held]
    if shown and shown not in [entry.pk for entry in held]:
        response = visit.render("public/link-ended.html", entry=regions.roll.get(shown), others=on_this_phone)
        response.status_code = 403
        return response
    entry = held[0] if held else require_player(visit.actor, visit.tournament)
    claim = visit.request.session.get("claims", {}).get(entry.player_id)
    return visit.render(
        "public/me.html",
        feed="me",
        rank=ranks_of(visit.tournament, visit.outlook, [entry.pk])[entry.pk],
        claim=claim if claim and players.is_claimable(claim) else None,
        others=on_this_phone[1:],
        **regions.contexts([entry.pk])[entry.pk],
    )


def switch_player(visit: Visit) -> str:
    """Switch the personal page to another of the players on this phone."""
    if not holds_entry(visit.actor, visit.entry):
        raise Forbidden("not_a_player", _("This needs your personal link. Ask the organiser for it."))
    visit.request.session.cycle_key()  # This closes the other player's open page, whose buttons would act for this one.
    show_entry(visit.request, visit.entry)
    return visit.url("me")


@button
def announce(visit: Visit) -> None:
    tournaments.configure(visit.actor, visit.tournament, **visit.clean(AnnouncementForm))


@page(Role.ORGANISER, methods=("POST",))
def upload_queue(visit: Visit) -> HttpResponse:
    """No receipt is needed, and none could tell two files apart: each command has its own id."""
    form = QueueForm(visit.request.POST, visit.request.FILES)
    problems = list(map(str, form.errors.get("queue", ())))
    if not problems:
        queue = form.cleaned_data["queue"]
        problems = [explain(refusal) for refusal in versions.upload(visit.actor, visit.tournament, queue)]
        count = len(queue) - len(problems)
        visit.tell(ngettext("Read %s game from the file.", "Read %s games from the file.", count) % count)
    for problem in problems[:5]:
        messages.error(visit.request, problem)
    return redirect(visit.url("desk"))


@page(Role.REFEREE, methods=("POST",))
def upload_log(visit: Visit) -> HttpResponse:
    form = LogForm(visit.request.POST, visit.request.FILES)
    problems = list(map(str, form.errors.get("log", ())))
    if not problems:
        try:
            kept = versions.upload_log(visit.actor, visit.game, form.cleaned_data["log"])
            visit.tell(
                _("This table has other events, so the desk asks which version counts.") if kept else _("Saved.")
            )
        except Refusal as refusal:
            problems = [explain(refusal)]
    for problem in problems:
        messages.error(visit.request, problem)
    return redirect("game", visit.game.pk)
