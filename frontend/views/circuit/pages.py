"""What anybody can see of a circuit: its ranking, its nights and who qualifies."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.forms.circuits import CircuitFinalForm
from frontend.views.base import READ_ONLY, PageContext, page, shared
from tournaments.accounts.permissions import Role, require, require_user
from tournaments.circuits.actions import finals
from tournaments.circuits.queries.accounts import results_of
from tournaments.circuits.queries.finals import final_shown_to, is_outdated, rows_in_care_of
from tournaments.circuits.queries.links import suggestions_of
from tournaments.circuits.queries.ranking import cached_ranking, ranking_of
from tournaments.queries.entries import load_entries
from tournaments.queries.standings import podium

A_PAGE = 100


@shared("page")
@page(methods=READ_ONLY)
def ranking(context: PageContext) -> HttpResponse:
    found, final = cached_ranking(context.circuit), final_shown_to(context.actor, context.circuit)
    return context.render(
        "circuit/ranking.html",
        circuit=context.circuit,
        ranking=found,
        listed=Paginator(found.rows, A_PAGE).get_page(context.request.GET.get("page")),
        podium=final and podium(final, load_entries(final)),
    )


@page(methods=READ_ONLY)
def nights(context: PageContext) -> HttpResponse:
    listed = Paginator(cached_ranking(context.circuit).nights[::-1], A_PAGE).get_page(context.request.GET.get("page"))
    return context.render("circuit/nights.html", circuit=context.circuit, listed=listed)


@page()
def final(context: PageContext) -> HttpResponse:
    """Show who qualifies. A POST fills the final."""
    circuit, form = context.circuit, CircuitFinalForm(context.posted, second=False)

    def fill() -> None:
        given = dict(form.cleaned_data)
        finals.fill(context.actor, circuit, {"table_size": given.pop("table_size")}, **given)

    if context.posted is not None:
        require(Role.ORGANISER, context.actor, circuit.league)
    if context.saved(fill, form):
        return redirect("circuit-final", circuit.pk)
    found = cached_ranking(circuit) if context.posted is None else ranking_of(circuit)
    return context.render(
        "circuit/final.html",
        circuit=circuit,
        form=form,
        final=final_shown_to(context.actor, circuit),
        qualified=found.qualified,
        declined=[row for row in found.rows if row.declined and not row.erased],
        in_care={row.id for row in rows_in_care_of(context.actor, circuit, found)},
        outdated=is_outdated(circuit, found),
        unanswered=context.role == Role.ORGANISER and bool(suggestions_of(circuit, found)),
    )


@page(methods=READ_ONLY)
def own_results(context: PageContext) -> HttpResponse:
    return context.render("account/results.html", own=results_of(require_user(context.actor)), hidden=True)
