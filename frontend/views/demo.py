"""Loading and removing the demo."""

from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.league import DemoForm
from frontend.views.base import PageContext, button
from tournaments.leagues.actions import demo, leagues


@button
def load(context: PageContext) -> str:
    return reverse("desk", args=[demo.load(context.actor, **context.clean(DemoForm), moving=True).pk])


@button
def remove(context: PageContext) -> str:
    """Delete the demo at once, unless it may hold something real."""
    if not demo.is_untouched(context.league):
        return reverse("delete-league", args=[context.league.pk])
    leagues.delete(context.actor, context.league)
    context.notify(_("The demo is removed."))
    return reverse("home")
