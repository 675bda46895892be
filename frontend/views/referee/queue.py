"""The queue of open play, for staff: who waits, who takes a break, and games among people who simply sat down."""

from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.forms.open_play import NewGameForm
from frontend.views.base import READ_ONLY, PageContext, page
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Role
from tournaments.actions.open_play import tables
from tournaments.queries.directory import alphabetical


@page(Role.REFEREE, methods=READ_ONLY)
def queue(context: PageContext) -> HttpResponse:
    return context.render("open-play/queue.html", queue=context.queue)


@page(Role.REFEREE)
def add_game(context: PageContext) -> HttpResponse:
    form = NewGameForm(context.posted, alphabetical(entry for entry in context.entries_by_id.values() if entry.coming))
    if form.is_valid():
        try:
            game = context.once(lambda: _add_game(context, form.entry_ids()))
            return redirect(f"{context.url('console')}#{game}")
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
    return context.render("open-play/add-game.html", form=form)


def _add_game(context: PageContext, entries: list[str]) -> str:
    return tables.add_game(context.actor, context.tournament, entries).games.earliest("number").game_id
