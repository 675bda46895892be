"""An account's API tokens."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.forms.account import RevokeTokenForm, TokenForm
from frontend.views.base import PageContext, page
from frontend.views.password_checks import require_encryption
from tournaments.accounts.permissions import require_user
from tournaments.actions import tokens


@page()
def manage(context: PageContext) -> HttpResponse:
    """List the tokens, and make one. Its secret goes into this response alone, and not into the stored answer."""
    user = require_user(context.actor)
    require_encryption(context.request)
    form, secret = TokenForm(context.posted), ""

    def create() -> None:
        nonlocal secret
        secret = tokens.create(
            context.actor, form.cleaned_data["name"], read_only=form.cleaned_data["access"] == "read"
        )

    if context.saved(create, form):
        if secret:
            return context.render("account/new-token.html", secret=secret, name=form.cleaned_data["name"])
        messages.info(context.request, _("A token is shown only once. If you missed it, revoke it and make another."))
        return redirect("tokens")
    listed = user.tokens.order_by(F("created_at").desc(nulls_last=True), "pk")
    return context.render("account/tokens.html", form=form, tokens=listed)


def revoke(context: PageContext) -> None:
    require_user(context.actor)
    tokens.revoke(context.actor, **context.clean(RevokeTokenForm))
    context.notify(_("The token no longer works."))
