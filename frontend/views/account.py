"""Getting in: the first run, signing in, accounts by invitation or claim, and joining as a referee."""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from frontend.forms.account import AccountForm, ForgottenForm, JoinForm, NewPasswordForm, RegistrationForm, SetupForm
from frontend.views.page import Visit, page
from tournaments import limits
from tournaments.accounts import organisers, passwords
from tournaments.accounts.actor import Actor, remember
from tournaments.actions import leagues, players, referees
from tournaments.permissions import Forbidden, referee_at, require_user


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


@page()
def invitation(visit: Visit) -> HttpResponse:
    key = visit.request.GET.get("key", "")
    league = leagues.find_invitation(key).league
    if _with_account(visit, form := RegistrationForm(visit.posted), lambda actor: leagues.accept(actor, key)):
        return redirect("league", league.pk)
    title = gettext("Help to run %(name)s") % {"name": league.name}
    return visit.render("account/accept.html", form=form, title=title)


@page()
def claim(visit: Visit) -> HttpResponse:
    key = visit.request.GET.get("key", "")
    player = players.claimable(key)
    if _with_account(visit, form := RegistrationForm(visit.posted), lambda actor: players.claim(actor, key)):
        return redirect("profile", player.pk)
    title = gettext("Claim the record of %(name)s") % {"name": player.shown.name}
    return visit.render("account/accept.html", form=form, title=title, claiming=True)


def _with_account(visit: Visit, form: RegistrationForm, act: Callable[[Actor], object]) -> bool:
    """Acts for whoever is signed in, or else for an account that is made in the same transaction."""
    if visit.actor.user:
        return visit.posted is not None and bool(act(visit.actor))
    check_private_line(visit.request)

    def register() -> None:
        limits.SIGN_IN.spend(visit.request.META["REMOTE_ADDR"])
        user = organisers.register(**form.cleaned_data)
        act(Actor(user))
        auth.login(visit.request, user)

    return visit.saved(register, form)


@page()
def account(visit: Visit) -> HttpResponse:
    user = require_user(visit.actor)
    check_private_line(visit.request)
    if visit.posted is not None:
        limits.SIGN_IN.spend(visit.request.META["REMOTE_ADDR"])
    form = AccountForm(visit.posted, user)
    if not form.is_valid():
        return visit.render("account/account.html", form=form)
    organisers.update(user, form.cleaned_data["email"], form.cleaned_data["password"])
    auth.update_session_auth_hash(visit.request, user)
    visit.tell(gettext("Saved."))
    return redirect("home")


@page()
def password(visit: Visit) -> HttpResponse:
    """With no key, asks for the e-mail; with the key from it, for the new password."""
    check_private_line(visit.request)
    if "key" in visit.request.GET:
        return _new_password(visit)
    form = ForgottenForm(visit.posted)
    if not (settings.SENDS_MAIL and form.is_valid()):
        return visit.render("account/password.html", form=form, asking=True, sends_mail=settings.SENDS_MAIL)
    limits.SIGN_IN.spend(visit.request.META["REMOTE_ADDR"])
    passwords.send_reset_link(form.cleaned_data["who"])
    visit.tell(gettext("If that account has an e-mail address, a link is on its way."))
    return redirect("sign-in")


def _new_password(visit: Visit) -> HttpResponse:
    user, form = passwords.owner_of(visit.request.GET["key"]), NewPasswordForm(visit.posted)
    if not form.is_valid():
        return visit.render("account/password.html", form=form, sends_mail=True)
    organisers.reset_password(user, form.cleaned_data["password"])
    auth.login(visit.request, user)
    return redirect("home")
