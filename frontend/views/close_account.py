"""Closing one's own account."""

from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.forms.account import CloseAccountForm
from frontend.views.base import PageContext, page
from frontend.views.password_checks import limit_attempts, require_encryption
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import require_user
from tournaments.administration import closing
from tournaments.administration.organisers import administrators


@page()
def close(context: PageContext) -> HttpResponse:
    user = require_user(context.actor)
    require_encryption(context.request)
    limit_attempts(context.request)
    form = CloseAccountForm(context.posted, user)
    if form.is_valid():
        try:
            closing.close_account(context.actor, erase_records=form.cleaned_data.get("erase_records", False))
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
        else:
            auth.logout(context.request)
            context.notify(_("Your account is closed."))
            return redirect("home")
    return context.render(
        "account/close.html",
        form=form,
        last_administrator=list(administrators()) == [user],
        own_leagues=[(league, closing.successor_in(league)) for league in user.leagues.order_by("name")],
        shared_leagues=user.shared_leagues.order_by("name"),
        tournaments=user.tournaments.filter(league=None).count(),
        to_cancel=closing.to_cancel(user).count(),
        records=user.records.select_related("league"),
    )
