"""What all views share: looking up the URL's objects, checking permissions, and handling a form only once."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.functional import cached_property
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from gameplay.snapshots import snapshot
from tournaments.accounts.actor import Actor, browser_actor
from tournaments.accounts.permissions import (
    Forbidden,
    Role,
    Unidentified,
    acting_entry,
    may_see,
    require_player,
    role_of,
)
from tournaments.actions import idempotency
from tournaments.api.status_codes import status_of
from tournaments.api.url_objects import UrlObjects
from tournaments.models import League, Player, Round, Tournament, Visibility
from tournaments.queries.directory import league_revision
from tournaments.queries.entries import EntriesById, cached_entries, load_entries, with_surnames
from tournaments.queries.progress import TournamentProgress, progress_of
from tournaments.queries.queue import QueueView, open_play_round, queue_view
from tournaments.queries.tables import Board, TableView, board_of, shown_tables

View = Callable[..., HttpResponse]

# The methods of a page that has no form. A POST to it would be rendered ahead of the queue, as if it were a write.
READ_ONLY = ("GET", "HEAD")


@dataclass(frozen=True)
class PageContext(UrlObjects):
    """What a view gets in place of the request: the request, its actor, and the objects that the URL names."""

    request: HttpRequest
    actor: Actor
    staff_only: bool = False  # Only such a page shows hidden surnames. The room may be looking at any other.

    @cached_property
    def role(self) -> Role:
        return role_of(self.actor, self.scope)

    @cached_property
    def position(self) -> int | None:
        """The revision of the tournament or league.

        It is read before the page's content, so that the content is at least as new.
        """
        if isinstance(self.scope, Tournament):
            return self.scope.revision
        return league_revision(self.scope.league_id) if self.scope.league_id else None

    @cached_property
    def progress(self) -> TournamentProgress:
        return progress_of(self.tournament)

    @property
    def refreshing(self) -> bool:
        """Whether an open page is fetching itself again."""
        return self.request.method == "GET" and "X-Live" in self.request.headers

    @cached_property
    def entries_by_id(self) -> EntriesById:
        entries_by_id = cached_entries(self.tournament) if self.refreshing else load_entries(self.tournament)
        return with_surnames(entries_by_id) if self.staff_only else entries_by_id

    def board(self, round_: Round) -> Board:
        return board_of(round_, self.entries_by_id, cached=self.refreshing, whole="round" in self.kwargs)

    def tables(self, round_: Round) -> list[TableView]:
        return shown_tables(round_, self.entries_by_id, cached=self.refreshing, whole="round" in self.kwargs)

    @cached_property
    def queue(self) -> QueueView | None:
        """Who is waiting and playing, if the current stage is open play."""
        round_ = open_play_round(self.progress)
        return queue_view(round_, self.tournament, self.entries_by_id) if round_ else None

    @property
    def posted(self) -> Any:
        """A form's data, or None for a form that is only being shown."""
        return self.request.POST if self.request.method == "POST" else None

    def render(self, template: str, **values: Any) -> HttpResponse:
        heading = self._heading_values() if self.scoped else {"hidden": bool(self.kwargs)}
        return render(self.request, template, {**heading, **values})

    def _heading_values(self) -> dict[str, Any]:
        """Return the template variables that a page's heading needs."""
        scope = self.scope
        league = scope if isinstance(scope, League) else scope.league
        heading = {
            "organising": self.role == Role.ORGANISER,
            "may_rule": self.role >= Role.HEAD_REFEREE,
            "staff": self.role >= Role.REFEREE,
            "hidden": isinstance(scope, Player) or scope.visibility != Visibility.PUBLIC,  # from search engines
            "league": league if league and may_see(self.actor, league) else None,
        }
        if not isinstance(scope, Tournament):
            return {**heading, "position": self.position, "details": heading["league"] and league and league.details}
        playing = acting_entry(self.actor, scope) is not None
        return {**heading, "tournament": scope, "progress": self.progress, "playing": playing, "details": scope.details}

    def url(self, name: str, **kwargs: object) -> str:
        return reverse(name, kwargs={"tournament": self.tournament.pk, **kwargs})

    def clean(self, form_class: type[forms.Form]) -> dict[str, Any]:
        """Validate a button's few fields and return them. Errors raise `Refusal`, as there is no form to show again."""
        form = form_class(self.request.POST)
        if not form.is_valid():
            causes = " ".join(str(cause) for causes in form.errors.values() for cause in causes)
            raise Refusal("invalid", "%(causes)s", causes=causes)
        return form.cleaned_data

    def once(self, act: Callable[[], Any]) -> Any:
        """Call `act` once for this form and content.

        A repeat gets the first call's answer, even if that holds a secret key.
        """
        if "once" not in self.request.POST:
            return act()
        return idempotency.once(Actor(self.actor.user), self._form_key(), None, act)

    def earlier_destination(self) -> str | None:
        """Return where this form led when it was first sent, which may have deleted the object that its URL names."""
        if "once" not in self.request.POST:
            return None
        receipt = idempotency.find(Actor(self.actor.user), self._form_key(), None)
        if not receipt:
            return None
        destination = receipt.answer or self.request.POST.get("back")
        return destination if isinstance(destination, str) and is_local(destination) else reverse("home")

    def _form_key(self) -> str:
        fields = sorted(item for item in self.request.POST.lists() if item[0] != "csrfmiddlewaretoken")
        return ascii((self.request.path, fields))

    def saved(self, save: Callable[[], object], *shown: forms.BaseForm) -> bool:
        """Call `save` in a transaction if the forms are valid, and return whether it saved.

        A refusal becomes an error of the first form.
        """
        if not all([form.is_valid() for form in shown]):  # noqa: C419  (each must show its errors)
            return False
        try:
            with transaction.atomic():
                self.once(lambda: bool(save()))
        except Forbidden:
            raise
        except Refusal as refusal:
            shown[0].add_error(None, explain(refusal))
            return False
        self.notify(_("Saved."))
        return True

    def back(self) -> str:
        """Return the local URL that the form asked to go back to, or else the desk or the home page."""
        wanted = self.request.POST.get("back", "")
        if is_local(wanted):
            return wanted
        return self.url("desk") if self.scoped and isinstance(self.scope, Tournament) else reverse("home")

    def delete(self, act: Callable[[], None], message: str, destination: str) -> HttpResponse:
        """Delete the URL's object with `act`, and redirect.

        The second click of a double click leads to the same place.
        """

        def act_and_notify() -> str:
            act()
            self.notify(message)
            return destination

        return HttpResponseRedirect(self.once(act_and_notify))

    def notify(self, text: str) -> None:
        messages.success(self.request, text)


def is_local(url: str) -> bool:
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def shared(*parameters: str) -> Callable[[View], View]:
    """Mark a page for `frontend.page_cache`. It may hold no form token, and tell readers apart only by their role.

    Of its query string, it is given only the `parameters`.
    """

    def mark(view: View) -> View:
        view.shared_parameters = parameters  # type: ignore[attr-defined]
        return view

    return mark


def page(
    role: Role = Role.PUBLIC, *, methods: tuple[str, ...] = ("GET", "HEAD", "POST"), get_writes: bool = False
) -> Callable[[View], View]:
    """Decorate a view that takes a `PageContext`. If the URL names an object, the visitor needs `role` in it.

    A GET runs in a read-only snapshot of the database, unless `get_writes` is set.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def serve(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            actor = Actor() if hasattr(request, "embedded") else browser_actor(request)
            context = PageContext(kwargs, request, actor, staff_only=role >= Role.REFEREE)
            with nullcontext() if request.method == "POST" or get_writes else snapshot():
                response = _call_view(view, context, role)
            add_never_cache_headers(response)
            return response

        return serve

    return decorate


def _call_view(view: View, context: PageContext, role: Role) -> HttpResponse:
    try:
        context.require(role, context.actor)
        if context.scoped:
            context.position  # noqa: B018  (cache it before the view reads anything)
        with timezone.override(context.zone):
            return view(context)
    except ObjectDoesNotExist:
        if destination := context.earlier_destination():
            return HttpResponseRedirect(destination)
        raise Http404 from None
    except Refusal as refusal:
        return _refusal_response(context.request, refusal, role)


def button(act: Callable[[PageContext], str | None], role: Role = Role.ORGANISER) -> View:
    """Make a POST-only view that calls `act` once.

    It redirects to the URL that `act` returns, or else back. A refusal is shown as a message.
    """

    @page(role, methods=("POST",))
    def view(context: PageContext) -> HttpResponse:
        try:
            return HttpResponseRedirect(context.once(lambda: act(context)) or context.back())
        except Forbidden:
            raise
        except Refusal as refusal:
            messages.error(context.request, explain(refusal))
            return HttpResponseRedirect(context.back())

    return view


def action_view(
    action: Callable[..., object],
    on: str,
    role: Role = Role.ORGANISER,
    form: type[forms.Form] = forms.Form,
    then: Callable[[PageContext], str | None] = lambda context: None,
) -> View:
    """A button that calls an action with the URL's object `on` and the form's fields.

    `then` may add a message, or return the address to go to. In a tournament, `Role.PUBLIC` stands for a player.
    An action on an entry checks for itself whether the entry is the caller's.
    """

    def act(context: PageContext) -> str | None:
        if role == Role.PUBLIC and on not in ("player", "entry", "circuit"):
            require_player(context.actor, context.tournament)
        action(context.actor, getattr(context, on), **context.clean(form))
        return then(context)

    return button(act, role)


def embedded(view: View) -> View:
    """Wrap a view for another site's iframe.

    It shows what anybody may see, whoever is signed in, so a click can do no harm.
    """

    @shared(*view.shared_parameters)  # type: ignore[attr-defined]
    @xframe_options_exempt
    def serve(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        request.embedded = True  # type: ignore[attr-defined]
        return view(request, **kwargs)

    return serve


def _refusal_response(request: HttpRequest, refusal: Refusal, role: Role) -> HttpResponse:
    if isinstance(refusal, Unidentified) and role != Role.REFEREE:
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
    status = 403 if isinstance(refusal, Forbidden) else status_of(refusal)
    return render(
        request, "problem.html", {"problem": explain(refusal), "private": refusal.code == "private"}, status=status
    )
