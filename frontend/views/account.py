"""Getting in: the first run, signing in, and joining as a referee."""

from ipaddress import ip_address

from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop as _

from frontend.forms.account import JoinForm, SetupForm
from frontend.views.page import Visit, page
from tournaments import limits
from tournaments.accounts import organisers
from tournaments.accounts.actor import remember
from tournaments.actions import referees
from tournaments.permissions import Forbidden, referee_at


def check_private_line(request: HttpRequest) -> None:
    """Anybody on a café's Wi-Fi can read plain HTTP."""
    if not (request.is_secure() or ip_address(request.META["REMOTE_ADDR"]).is_loopback):
        message = _(
            "This connection is not encrypted, so it takes no passwords. Sign in on the computer that runs "
            "the service, at the 127.0.0.1 address in its terminal. Referees and players need no password."
        )
        raise Forbidden("insecure", message)


@page()
def setup(visit: Visit) -> HttpResponse:
    check_private_line(visit.request)
    if not organisers.opens_setup(visit.request.GET.get("key", "")):
        if visit.actor.user:
            return redirect("home")
        raise Forbidden("bad_link", _("This link has been used, or is incomplete. Sign in instead."))
    form = SetupForm(visit.posted)
    if form.is_valid():
        auth.login(visit.request, organisers.create_first_organiser(**form.cleaned_data))
        return redirect("home")
    return visit.render("account/setup.html", form=form)


@page()
def sign_in(visit: Visit) -> HttpResponse:
    check_private_line(visit.request)
    if visit.posted is not None:
        limits.SIGN_IN.spend(visit.request.META["REMOTE_ADDR"])
    context = {"needs_setup": organisers.needs_setup()}
    view = LoginView.as_view(template_name="account/sign-in.html", extra_context=context)
    return view(visit.request)  # type: ignore[return-value]


@page()
def join(visit: Visit) -> HttpResponse:
    link = referees.find_link(visit.request.GET.get("key", ""))
    form = JoinForm(visit.posted)
    if not referee_at(visit.actor, link.tournament):
        if not form.is_valid():
            return visit.render("account/join.html", form=form, joining=link.tournament)
        remember(visit.request, "referees", visit.once(lambda: referees.join(link.key, **form.cleaned_data).pk))
    return redirect("console", link.tournament_id)
