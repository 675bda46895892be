"""What the administrator's pages share."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse

from frontend.views.base import PageContext, View, button, page
from frontend.views.password_checks import require_encryption
from tournaments.accounts.permissions import Role, require_administrator


def administration_page(view: Callable[[PageContext], HttpResponse]) -> View:
    @page()
    @wraps(view)
    def serve(context: PageContext) -> HttpResponse:
        _admit(context)
        return view(context)

    return serve


def administration_button(act: Callable[[PageContext], str | None]) -> View:
    def admit_and_act(context: PageContext) -> str | None:
        _admit(context)
        return act(context)

    return button(admit_and_act, Role.PUBLIC)


def _admit(context: PageContext) -> None:
    require_administrator(context.actor)
    require_encryption(context.request)
