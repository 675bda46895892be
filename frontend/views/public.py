"""What anybody can see."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse

from frontend.views.page import Visit, page
from gameplay import store
from gameplay.rules.story import situation, tell
from gameplay.wording import say
from tournaments.accounts.organisers import needs_setup
from tournaments.formats.names import fold
from tournaments.models import Match, Tournament
from tournaments.queries.roll import label_of
from tournaments.queries.standings import champion, number, standings_of
from tournaments.queries.tables import byes_of, tables_of, unseated


@page()
def home(visit: Visit) -> HttpResponse:
    user = visit.actor.user
    everything = Tournament.objects.annotate(players=Count("entries")).order_by("-created_at")
    return visit.render(
        "public/home.html",
        listed=Paginator(everything, 50).get_page(visit.request.GET.get("page")),
        newcomer=user and not user.tournaments.exists(),
        needs_setup=not user and needs_setup(),
    )


@page()
def rules(visit: Visit) -> HttpResponse:
    return visit.render("public/rules.html")


@page()
def pairings(visit: Visit) -> HttpResponse:
    round_ = visit.round if "round" in visit.address else visit.outlook.current
    sought = visit.request.GET.get("q", "")[:80]
    if round_ is None:
        entries = sorted(visit.roll.values(), key=lambda entry: fold(entry.label))
        return visit.render("public/waiting.html", entries=entries)
    if not round_.public:
        raise Http404
    words = fold(sought).split()
    found = {
        pk for pk, entry in visit.roll.items() if words and all(word in fold(entry.label) for word in words)
    }
    tables = tables_of(round_.matches.all(), visit.tournament, visit.roll)
    finished = visit.tournament.status == Tournament.Status.FINISHED
    return visit.render(
        "public/pairings.html",
        round=round_,
        tables=tables,
        sought=sought,
        found=found,
        passed_over=[
            table.match for table in tables if words and not found & {seat.entry.pk for seat in table.seats}
        ],
        byes=byes_of(round_, visit.roll),
        resting=unseated(round_, visit.roll),
        champion=finished and champion(visit.tournament, standings_of(visit.tournament, visit.roll)),
    )


@page()
def standings(visit: Visit) -> HttpResponse:
    rows = standings_of(visit.tournament, visit.roll)
    return visit.render("public/standings.html", rows=rows, champion=champion(visit.tournament, rows))


@page()
def player(visit: Visit) -> HttpResponse:
    """A player's results, and the terms of each figure in their row of the standings."""
    entry = visit.roll[visit.entry.pk]
    rows = {row["entry"]: row for row in standings_of(visit.tournament, visit.roll)}
    matches = Match.objects.filter(slots__entry=entry, round__in=visit.outlook.published)
    tables = tables_of(matches, visit.tournament, visit.roll)
    results = [(table, seat) for table in tables for seat in table.seats if seat.entry == entry]
    opponents = [
        (table.match.round, seat, own, rows[seat.entry.pk])
        for table, own in results
        for seat in table.seats
        if own.finish and seat != own and seat.entry.pk in rows
    ]
    return visit.render(
        "public/player.html",
        entry=entry,
        row=rows.get(entry.pk),
        results=results,
        byes=entry.slots.filter(match=None, round__in=visit.outlook.published).select_related("round"),
        opponents=opponents,
        counts=[count for _, own in results if own.finish for count in own.finish.cards_left],
    )


@page()
def about(visit: Visit) -> HttpResponse:
    scale = sorted(visit.tournament.scale.items(), reverse=True)
    return visit.render("public/about.html", scale=[(size, map(number, points)) for size, points in scale])


@page()
def game(visit: Visit) -> HttpResponse:
    steps = store.steps(visit.game.game)
    state = steps[-1].play.state
    names = {seat: label_of(visit.roll, entry) for seat, entry in state.players.items()}
    places = state.places or {}
    seats = [
        {
            "seat": seat,
            "name": name,
            "place": places.get(seat),
            "cards": state.stacks[seat] if state.counted else None,
            "forfeit": seat in state.forfeits,
            "first": seat == steps[0].play.state.next,
        }
        for seat, name in sorted(names.items(), key=lambda named: places.get(named[0], 0))
    ]
    return visit.render(
        "public/game.html",
        link=visit.game,
        seq=steps[-1].play.seq,
        state=state,
        seats=seats,
        situation=say(situation(state, names)),
        story=[(seq, say(sentence)) for seq, sentence in tell(steps, names)],
    )
