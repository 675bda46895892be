"""Account pages: the first run, signing in, passwords, and registering by invitation or claim."""

from collections.abc import Callable

from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from frontend.forms.account import AccountForm, ForgottenForm, NewPasswordForm, RegistrationForm, SetupForm, SignInForm
from frontend.views.base import PageContext, page
from frontend.views.password_checks import limit_attempts, require_encryption
from tournaments.accounts import organisers
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, require_user
from tournaments.actions import passwords
from tournaments.actions.registration import players
from tournaments.administration import invitations
from tournaments.leagues.actions import leagues


@page()
def setup(context: PageContext) -> HttpResponse:
    require_encryption(context.request)
    if not organisers.opens_setup(context.request.GET.get("key", "")):
        if context.actor.user:
            return redirect("home")
        raise Forbidden("bad_link", _("This link has been used, or is incomplete. Sign in instead."))
    form = SetupForm(context.posted)
    if form.is_valid():
        auth.login(context.request, organisers.create_first_organiser(**form.cleaned_data))
        return redirect("home")
    return context.render("account/setup.html", form=form)


@page()
def sign_in(context: PageContext) -> HttpResponse:
    require_encryption(context.request)
    limit_attempts(context.request)
    extra = {"needs_setup": organisers.needs_setup()}
    view = LoginView.as_view(template_name="account/sign-in.html", form_class=SignInForm, extra_context=extra)
    return view(context.request)  # type: ignore[return-value]


@page()
def invitation(context: PageContext) -> HttpResponse:
    key = context.request.GET.get("key", "")
    league = leagues.find_invitation(key).league
    if _with_account(context, form := RegistrationForm(context.posted), lambda actor: leagues.accept(actor, key)):
        return redirect("league", league.pk)
    title = gettext("Help to run %(name)s") % {"name": league.name}
    return context.render("account/accept.html", form=form, title=title)


@page()
def organiser_invitation(context: PageContext) -> HttpResponse:
    key = context.request.GET.get("key", "")
    invitations.find(key)
    if _with_account(context, form := RegistrationForm(context.posted), lambda actor: invitations.accept(actor, key)):
        return redirect("home")
    return context.render("account/accept.html", form=form, title=gettext("Become an organiser"))


@page()
def claim(context: PageContext) -> HttpResponse:
    key = context.request.GET.get("key", "")
    player = players.claimable(key)
    if _with_account(context, form := RegistrationForm(context.posted), lambda actor: players.claim(actor, key)):
        return redirect("profile", player.pk)
    title = gettext("Claim the record of %(name)s") % {"name": player.shown.name}
    return context.render("account/accept.html", form=form, title=title, claiming=True)


def _with_account(context: PageContext, form: RegistrationForm, act: Callable[[Actor], object]) -> bool:
    """Call `act` as the signed-in user, or else as an account made in the same transaction.

    Returns whether it acted.
    """
    if context.actor.user:
        return context.posted is not None and bool(act(context.actor))
    require_encryption(context.request)

    def register() -> None:
        limit_attempts(context.request)
        user = organisers.register(**form.cleaned_data)
        act(Actor(user))
        auth.login(context.request, user)

    return context.saved(register, form)


@page()
def account(context: PageContext) -> HttpResponse:
    user = require_user(context.actor)
    require_encryption(context.request)
    limit_attempts(context.request)
    form = AccountForm(context.posted, user)
    if not form.is_valid():
        return context.render("account/account.html", form=form)
    organisers.update(user, form.cleaned_data["email"], form.cleaned_data["password"])
    auth.update_session_auth_hash(context.request, user)
    context.notify(gettext("Saved."))
    return redirect("home")


@page()
def password(context: PageContext) -> HttpResponse:
    """Reset a password. Without a key it offers to e-mail a link; with that link's key it asks for the new password."""
    require_encryption(context.request)
    if "key" in context.request.GET:
        return _new_password(context)
    form, sends_mail = ForgottenForm(context.posted), passwords.can_send_links()
    if not (sends_mail and form.is_valid()):
        return context.render("account/password.html", form=form, asking=True, sends_mail=sends_mail)
    limit_attempts(context.request)
    passwords.send_reset_link(form.cleaned_data["who"])
    context.notify(gettext("If that account has an e-mail address, a link is on its way."))
    return redirect("sign-in")


def _new_password(context: PageContext) -> HttpResponse:
    user, form = passwords.owner_of(context.request.GET["key"]), NewPasswordForm(context.posted)
    if not form.is_valid():
        return context.render("account/password.html", form=form, sends_mail=True, owner=user)
    organisers.reset_password(user, form.cleaned_data["password"])
    auth.login(context.request, user)
    return redirect("home")
