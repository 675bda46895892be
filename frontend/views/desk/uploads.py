"""Uploading files of results: a referee's saved queue, or one game's log."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.forms.results import LogForm, QueueForm
from frontend.views.base import PageContext, page
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Role
from tournaments.actions.results import conflicts


@page(Role.ORGANISER, methods=("POST",))
def upload_queue(context: PageContext) -> HttpResponse:
    """Import the queue that a referee's phone saved as a file.

    It needs no idempotency key, because each command has its own id. The form's key could not tell two files apart
    anyway.
    """
    form = QueueForm(context.request.POST, context.request.FILES)
    problems = list(map(str, form.errors.get("queue", ())))
    if not problems:
        queue = form.cleaned_data["queue"]
        problems = [explain(refusal) for refusal in conflicts.upload(context.actor, context.tournament, queue)]
        count = len(queue) - len(problems)
        context.notify(ngettext("Read %s game from the file.", "Read %s games from the file.", count) % count)
    for problem in problems[:5]:
        messages.error(context.request, problem)
    return redirect(context.url("desk"))


@page(Role.REFEREE, methods=("POST",))
def upload_log(context: PageContext) -> HttpResponse:
    form = LogForm(context.request.POST, context.request.FILES)
    problems = list(map(str, form.errors.get("log", ())))
    if not problems:
        try:
            kept = conflicts.upload_log(context.actor, context.game, form.cleaned_data["log"])
            context.notify(
                _("This table has other events, so the desk asks which version counts.") if kept else _("Saved.")
            )
        except Refusal as refusal:
            problems = [explain(refusal)]
    for problem in problems:
        messages.error(context.request, problem)
    return redirect("game", context.game.pk)
