"""Where the link to Administration leads."""

from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.views.administration.base import administration_page
from frontend.views.base import PageContext
from tournaments.runtime import network


@administration_page
def first_tab(context: PageContext) -> HttpResponse:
    """Lead to what is needed first: on a laptop, letting phones in."""
    return redirect("phones" if network.is_adjustable() else "organisers")
