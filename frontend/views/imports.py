"""Reading a roster, with a preview, and reading a whole tournament."""

from collections import Counter

from django.core import signing
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext

from frontend.forms.desk import ArchiveForm
from frontend.forms.fields import complaints
from frontend.forms.imports import ColumnsForm, ImportForm, unsigned_table
from frontend.views.page import Visit, button, page
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain, say
from tournaments.actions import entries, players
from tournaments.archive import import_tournament
from tournaments.formats.names import Person
from tournaments.formats.roster import Table, read_table
from tournaments.models import League, Tournament
from tournaments.permissions import Role, require_account
from tournaments.pools import slow
from tournaments.queries.admission import Admission, Applicant


@page(Role.ORGANISER)
def roster(visit: Visit) -> HttpResponse:
    """For a tournament, or for a league's directory. The preview carries the rows, so nothing is stored before."""
    if "table" in visit.request.POST:
        try:
            return preview(visit, unsigned_table(visit.posted["table"]), visit.posted)
        except signing.BadSignature:
            raise _damaged() from None
    form = ImportForm(visit.posted, visit.request.FILES or None)
    if form.is_valid():
        return preview(visit, form.cleaned_data["table"])
    return visit.render("desk/import.html", form=form, **_frame(visit))


def preview(visit: Visit, table: Table, choices: QueryDict | None = None) -> HttpResponse:
    """The columns, and either the players that they give or the reasons why they give none."""
    scope, columns = visit.scope, ColumnsForm(choices, table)
    assert isinstance(scope, Tournament | League)
    shown = {"columns": columns, **_frame(visit)}
    try:
        listed = read_table(table, columns.kinds())
    except Refusal as refusal:
        return visit.render("desk/preview.html", problems=complaints(refusal).messages, **shown)
    verdicts = Admission(scope).of_all(map(Applicant, listed.people))
    return visit.render(
        "desk/preview.html",
        verdicts=verdicts,
        counts=Counter("similar" if verdict.similar else verdict.kind for verdict in verdicts),
        left_out=[say(row.reason) for row in listed.left_out],
        rows=signing.dumps([vars(person) for person in listed.people], salt="roster", compress=True),
        **shown,
    )


def _frame(visit: Visit) -> dict[str, str]:
    if isinstance(visit.scope, Tournament):
        return {"frame": "desk/base.html", "address": visit.url("import-roster")}
    return {"frame": "league/base.html", "address": reverse("import-directory", args=[visit.scope.pk])}


def _damaged() -> Refusal:
    return Refusal("invalid", _("This preview is damaged. Read the file again."))


@button
def confirm_roster(visit: Visit) -> str:
    applicants, scope = _chosen(visit), visit.scope
    if isinstance(scope, League):
        count = len(applicants) - len(players.add(visit.actor, scope, applicants))
        back = reverse("directory", args=[scope.pk])
    else:
        verdicts = entries.enter_new(visit.actor, visit.tournament, applicants, "present" in visit.posted)
        count, back = sum(verdict.clear for verdict in verdicts), visit.url("players")
    visit.tell(ngettext("Added %s player.", "Added %s players.", count) % count)
    return back


def _chosen(visit: Visit) -> list[Applicant]:
    """For each row in doubt, the organiser has said "skip", "namesake" or a player's id."""
    try:
        rows = signing.loads(visit.posted.get("rows", ""), salt="roster")
    except signing.BadSignature:
        raise _damaged() from None
    choices = ((Person(**row), visit.posted.get(f"row{at}", "")) for at, row in enumerate(rows))
    return [
        Applicant(person, choice == "namesake", None if choice == "namesake" else choice or None, new_details=True)
        for person, choice in choices
        if choice != "skip"
    ]


@slow
@page()
def tournament(visit: Visit) -> HttpResponse:
    require_account(visit.actor)
    form = ArchiveForm(visit.posted, visit.request.FILES or None)
    if form.is_valid():
        try:
            return redirect("desk", import_tournament(visit.actor, form.cleaned_data["file"], visit.once).pk)
        except Refusal as refusal:
            form.add_error("file", explain(refusal))
    return visit.render("desk/restore.html", form=form)
