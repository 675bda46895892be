"""Importing a list of players, with a preview, and importing a whole tournament."""

from collections import Counter

from django.core import signing
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext

from frontend.forms.desk import ArchiveForm
from frontend.forms.fields import validation_error
from frontend.forms.imports import ColumnsForm, ImportForm, unsigned_table
from frontend.views.base import PageContext, button, page
from frontend.views.desk import short_names
from gameplay.messages import explain, say
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Role, require_may_start_events
from tournaments.actions.registration import entries, players
from tournaments.exchange.archive import import_tournament
from tournaments.exchange.roster import Table, read_table
from tournaments.formats.names import Person
from tournaments.models import League, Tournament
from tournaments.queries.player_matching import Applicant, PlayerMatcher
from tournaments.runtime.pools import slow


@page(Role.ORGANISER)
def roster(context: PageContext) -> HttpResponse:
    """Import players into a tournament or a league's directory.

    The preview carries the rows, so nothing is stored until it is confirmed.
    """
    if "table" in context.request.POST:
        try:
            return preview(context, unsigned_table(context.posted["table"]), context.posted)
        except signing.BadSignature:
            raise _damaged_preview() from None
    form = ImportForm(context.posted, context.request.FILES or None)
    if form.is_valid():
        return preview(context, form.cleaned_data["table"])
    return context.render("desk/import.html", form=form, **_layout_values(context))


def preview(context: PageContext, table: Table, choices: QueryDict | None = None) -> HttpResponse:
    """Show the columns, with either the players that were read from them or the reasons why none were."""
    scope, columns = context.scope, ColumnsForm(choices, table)
    assert isinstance(scope, Tournament | League)
    shown = {"columns": columns, **_layout_values(context)}
    try:
        listed = read_table(table, columns.kinds())
    except Refusal as refusal:
        return context.render("desk/preview.html", problems=validation_error(refusal).messages, **shown)
    verdicts = PlayerMatcher(scope).match_all(map(Applicant, listed.people))
    return context.render(
        "desk/preview.html",
        verdicts=verdicts,
        counts=Counter("similar" if verdict.similar else verdict.kind for verdict in verdicts),
        left_out=[say(row.reason) for row in listed.left_out],
        rows=signing.dumps([vars(person) for person in listed.people], salt="roster", compress=True),
        **shown,
    )


def _layout_values(context: PageContext) -> dict[str, str]:
    if isinstance(context.scope, Tournament):
        return {"frame": "desk/base.html", "address": context.url("import-roster")}
    return {"frame": "league/base.html", "address": reverse("import-directory", args=[context.scope.pk])}


def _damaged_preview() -> Refusal:
    return Refusal("invalid", _("This preview is damaged. Read the file again."))


@button
def confirm_roster(context: PageContext) -> str:
    applicants, scope = _chosen_applicants(context), context.scope
    if isinstance(scope, League):
        count = len(applicants) - len(players.add(context.actor, scope, applicants))
        back = reverse("directory", args=[scope.pk])
    else:
        verdicts = entries.enter_new(context.actor, context.tournament, applicants, "present" in context.posted)
        count, back = sum(verdict.clear for verdict in verdicts), short_names.review_or(context, context.url("players"))
    context.notify(ngettext("Added %s player.", "Added %s players.", count) % count)
    return back


def _chosen_applicants(context: PageContext) -> list[Applicant]:
    """Return the applicants to import.

    For each row in doubt, the organiser chose "skip", "namesake" or a player's id.
    """
    try:
        rows = signing.loads(context.posted.get("rows", ""), salt="roster")
    except signing.BadSignature:
        raise _damaged_preview() from None
    applicants = []
    for index, row in enumerate(rows):
        choice = context.posted.get(f"row{index}", "")
        if choice == "skip":
            continue
        namesake = choice == "namesake"
        player_id = choice if choice and not namesake else None
        applicants.append(Applicant(Person(**row), namesake, player_id, new_details=True))
    return applicants


@slow
@page()
def tournament(context: PageContext) -> HttpResponse:
    require_may_start_events(context.actor)
    form = ArchiveForm(context.posted, context.request.FILES or None)
    if form.is_valid():
        try:
            return redirect("desk", import_tournament(context.actor, form.cleaned_data["file"], context.once).pk)
        except Refusal as refusal:
            form.add_error("file", explain(refusal))
    return context.render("desk/restore.html", form=form)
