"""A player's record, for their organiser and for themselves."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.desk import PlayerForm
from frontend.forms.league import ChoiceForm
from frontend.views.base import PageContext, page
from tournaments.accounts.links import claim_url
from tournaments.accounts.permissions import Role, require_self_or_organiser
from tournaments.actions.registration import erasure, players
from tournaments.formats.names import fold
from tournaments.models import Player
from tournaments.queries.directory import alphabetical, directory_of


@page()
def edit(context: PageContext) -> HttpResponse:
    player = context.player
    require_self_or_organiser(context.actor, player)
    form = PlayerForm(context.posted, initial=vars(player))
    if context.saved(lambda: players.edit(context.actor, player, **form.cleaned_data), form):
        return redirect("profile", player.pk)
    claim = claim_url(context.request, player) if not (player.account_id or player.erased) else None
    return context.render("league/record.html", player=player, form=form, claim=claim)


@page(Role.ORGANISER)
def merge(context: PageContext) -> HttpResponse:
    """Merge a duplicate record into this player's. Those who share a word of the name are offered first."""
    directory = directory_of(context.player)
    player, words = directory.pop(context.player.pk), set(fold(context.player.name).split())
    others = alphabetical((other for other in directory.values() if not other.erased), lambda other: other.full_label)
    others.sort(key=lambda other: not words & set(fold(other.name).split()))
    form = ChoiceForm(context.posted, _("The duplicate"), [(other.pk, other.full_label) for other in others])
    if context.saved(lambda: players.merge(context.actor, player, form.cleaned_data["chosen"]), form):
        return redirect("profile", player.pk)
    return context.render("league/merge.html", player=player, form=form)


@page()
def erase(context: PageContext) -> HttpResponse:
    require_self_or_organiser(context.actor, context.player)
    if context.posted is None:
        guests = Player.objects.filter(maybe_same_as=context.player) if context.role == Role.ORGANISER else ()
        return context.render("league/erase.html", player=context.player, guests=guests)
    if context.role == Role.ORGANISER and context.player.league_id:
        destination = reverse("directory", args=[context.player.league_id])
    else:
        destination = reverse("home")
    message = _("Erased. The results stay, under no name.")
    return context.delete(partial(erasure.erase, context.actor, context.player), message, destination)
