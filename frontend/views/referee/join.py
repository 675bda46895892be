"""Joining as a referee."""

from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.forms.account import JoinForm
from frontend.views.base import PageContext, page
from tournaments.accounts.actor import remember
from tournaments.accounts.permissions import referee_at
from tournaments.actions.setup import referees


@page()
def join(context: PageContext) -> HttpResponse:
    link = referees.find_link(context.request.GET.get("key", ""))
    form = JoinForm(context.posted)
    if not referee_at(context.actor, link.tournament):
        if not form.is_valid():
            return context.render("referee/join.html", form=form, joining=link.tournament)
        remember(
            context.request,
            "referees",
            context.once(lambda: referees.join(context.actor, link.key, **form.cleaned_data).pk),
        )
    return redirect("console", link.tournament_id)
