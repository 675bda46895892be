"""The open play format. Its one round is drawn empty, and then seats itself from the queue."""

from gameplay.rules.refusal import Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.draw_input import Schedule
from tournaments.formats.open_play.standings import LEAST_GAMES
from tournaments.formats.rules import Rules
from tournaments.formats.seating import Seating, table_sizes
from tournaments.formats.spec import FormatSpec


def _describe(rules: Rules) -> list[Sentence]:
    seating = _("For %(minutes)s minutes, a table of %(size)s is seated from the queue whenever one is free.")
    return [
        Sentence(seating, {"minutes": rules.minutes, "size": rules.table_size}),
        Sentence(_("Come and go as you like. After a game you are back in the queue, unless you take a break.")),
        _describe_ranking(rules),
    ]


def _describe_ranking(rules: Rules) -> Sentence:
    if rules.best_games:
        return Sentence(
            _("Your points are the sum of your best games. Games that count: %(games)s."), {"games": rules.best_games}
        )
    average = _(
        "Your points are your average for a game. Until you have played %(games)s, the missing games count as 0, "
        "and you are ranked after those who have."
    )
    return Sentence(average, {"games": LEAST_GAMES})


OPEN_PLAY = FormatSpec(
    name="open_play",
    label=_("Open play"),
    options={"minutes", "patience_seconds", "best_games"},
    first_seeding="manual",
    page="standings",
    describe=_describe,
    tables_by_round=lambda rules, players: (len(table_sizes(players, rules.table_size)),),
    draw=lambda draw_input: (Seating(()), Schedule()),
    has_queue=True,
)
