"""A player's own page."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.personal.regions import Regions
from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.actor import remember_entry, show_entry, shown_entry_id
from tournaments.accounts.permissions import Forbidden, entries_held, holds_entry, require_player
from tournaments.actions.registration import players
from tournaments.models import Entry
from tournaments.queries.personal import ranks_of
from tournaments.runtime import network, web_push


@page(get_writes=True)
def open_personal_link(context: PageContext) -> HttpResponse:
    key = context.request.GET.get("key", "")
    entry = Entry.objects.filter(key=key).first() if key.isalnum() else None
    if entry is None:
        raise Forbidden("bad_link", _("This personal link is not valid any more. Ask the organiser for a new one."))
    remember_entry(context.request, entry)
    return redirect("me", entry.tournament_id)


@page(methods=READ_ONLY)
def me(context: PageContext) -> HttpResponse:
    held, shown = entries_held(context.actor, context.tournament), shown_entry_id(context.request, context.tournament)
    regions = Regions(context.tournament, context.progress)
    on_this_phone = [regions.entries_by_id[entry.pk] for entry in held]
    if shown and shown not in [entry.pk for entry in held]:
        response = context.render(
            "personal/link-ended.html", entry=regions.entries_by_id.get(shown), others=on_this_phone
        )
        response.status_code = 403
        return response
    entry = held[0] if held else require_player(context.actor, context.tournament)
    claim = context.request.session.get("claims", {}).get(entry.player_id)
    return context.render(
        "personal/page.html",
        feed="me",
        push_key=web_push.public_key() if network.sends_push() else "",
        rank=ranks_of(context.tournament, context.progress, [entry.pk])[entry.pk],
        claim=claim if claim and players.is_claimable(claim) else None,
        others=on_this_phone[1:],
        **regions.contexts([entry.pk])[entry.pk],
    )


def switch_player(context: PageContext) -> str:
    """Switch the personal page to another of the players on this phone."""
    if not holds_entry(context.actor, context.entry):
        raise Forbidden("not_a_player", _("This needs your personal link. Ask the organiser for it."))
    # A new session key closes the other player's open page, whose buttons would act for this one.
    context.request.session.cycle_key()
    show_entry(context.request, context.entry)
    return context.url("me")
