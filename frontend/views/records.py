"""A player's record, for their organiser and for themselves."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.desk import PlayerForm
from frontend.forms.league import ChoiceForm
from frontend.views.page import Visit, page
from tournaments.accounts.links import claim_url
from tournaments.actions import erasure, players
from tournaments.formats.names import fold
from tournaments.models import Player
from tournaments.permissions import Role, require_self_or_organiser
from tournaments.queries.directory import alphabetical, directory_of


@page()
def edit(visit: Visit) -> HttpResponse:
    player = visit.player
    require_self_or_organiser(visit.actor, player)
    form = PlayerForm(visit.posted, initial=vars(player))
    if visit.saved(lambda: players.edit(visit.actor, player, **form.cleaned_data), form):
        return redirect("profile", player.pk)
    claim = claim_url(visit.request, player) if not (player.account_id or player.erased) else None
    return visit.render("league/record.html", player=player, form=form, claim=claim)


@page(Role.ORGANISER)
def merge(visit: Visit) -> HttpResponse:
    """Those who share a word of the name are offered first."""
    directory = directory_of(visit.player)
    player, words = directory.pop(visit.player.pk), set(fold(visit.player.name).split())
    others = alphabetical(other for other in directory.values() if not other.erased)
    others.sort(key=lambda other: not words & set(fold(other.name).split()))
    form = ChoiceForm(visit.posted, _("The duplicate"), [(other.pk, other.label) for other in others])
    if visit.saved(lambda: players.merge(visit.actor, player, form.cleaned_data["chosen"]), form):
        return redirect("profile", player.pk)
    return visit.render("league/merge.html", player=player, form=form)


@page()
def erase(visit: Visit) -> HttpResponse:
    require_self_or_organiser(visit.actor, visit.player)
    if visit.posted is None:
        guests = Player.objects.filter(maybe_same_as=visit.player) if visit.role == Role.ORGANISER else ()
        return visit.render("league/erase.html", player=visit.player, guests=guests)
    to_the_list = visit.role == Role.ORGANISER and visit.player.league_id
    destination = reverse("directory", args=[to_the_list]) if to_the_list else reverse("home")
    message = _("Erased. The results stay, under no name.")
    return visit.delete(partial(erasure.erase, visit.actor, visit.player), message, destination)
