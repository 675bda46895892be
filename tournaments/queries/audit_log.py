"""Turning the audit log's entries into sentences."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay.rules.codec import Json, Snapshot
from gameplay.rules.refusal import Sentence
from tournaments.models import AuditEntry
from tournaments.queries.entries import EntriesById, label_of, say_with_names
from tournaments.queries.labels import SETTING_LABELS
from tournaments.queries.results import finishes_json

SENTENCES = {
    "created": _("Created the tournament."),
    "imported": _("Imported the tournament from a file."),
    "configured": _("Changed the settings: %(settings)s."),
    "stage_changed": _("Changed stage %(stage)s: %(settings)s."),
    "stage_added": _("Added stage %(stage)s."),
    "stage_removed": _("Removed stage %(stage)s."),
    "seeded": _("Set the seeds."),
    "short_names_confirmed": _("Confirmed first names. Players: %(count)s."),
    "surnames_shown": _("Let everybody see surnames again. Players: %(count)s."),
    "adjusted": _("Changed the points of %(players)s by %(points)s."),
    "disqualified": _("Disqualified %(players)s."),
    "warned": _("Gave %(players)s a warning."),
    "warning_withdrawn": _("Withdrew a warning that %(players)s had been given."),
    "replaced": _("Gave the place of %(players)s to %(others)s."),
    "bye_awarded": _("Awarded %(players)s a bye in round %(round)s."),
    "bye_withdrawn": _("Took back the bye of %(players)s in round %(round)s."),
    "kept_apart": _("Had the draw keep %(players)s apart from %(others)s."),
    "not_apart": _("Let the draw seat %(players)s with anybody."),
    "constrained": _("Changed the draw's settings for %(players)s: %(settings)s."),
    "dependents_reseat": _("Confirmed that these tables had not begun, and reseated them: %(spots)s."),
    "dependents_keep": _("Kept the seating of these tables despite the correction: %(spots)s."),
    "dependents_void": _("Voided these tables, to be played by the right players: %(spots)s."),
    "entered": _("Entered %(players)s."),
    "signed_up": _("Signed up."),
    "promoted": _("Gave a free place to %(players)s, from the waiting list."),
    "checked_in": _("Checked %(players)s in."),
    "checked_out": _("Took back the check-in of %(players)s."),
    "entry_edited": _("Edited the details of %(players)s."),
    "entry_removed": _("Removed entry #%(number)s, who had not played."),
    "dropped": _("Dropped %(players)s."),
    "left_early": _("Left early."),
    "paid": _("Noted that %(players)s paid %(amount)s."),
    "unpaid": _("Took back the payment of %(amount)s by %(players)s."),
    "logo_changed": _("Changed the logo."),
    "referee_regular": _("Gave a referee access to every night of the league."),
    "referee_not_regular": _("Ended a referee's access to the league's other nights."),
    "head_appointed": _("Made %(referee)s a head referee."),
    "head_demoted": _("Made %(referee)s an ordinary referee again."),
    "tables_divided": _("Divided the tables. Referees: %(count)s."),
    "rejoined": _("Brought %(players)s back."),
    "sits_out": _("Let %(players)s sit out round %(round)s."),
    "sits_in": _("Put %(players)s back into round %(round)s."),
    "scheduled": _("Set the next draw for %(time)s."),
    "unscheduled": _("Cancelled the timed draw."),
    "requested": _("Asked for the draw of round %(round)s."),
    "drawn": _("Drew round %(round)s, with seed %(seed)s."),
    "draw_failed": _("Could not draw round %(round)s."),
    "published": _("Published round %(round)s."),
    "withdrawn": _("Withdrew round %(round)s."),
    "discarded": _("Discarded the draw of round %(round)s."),
    "swapped": _("Swapped %(players)s in round %(round)s."),
    "seated": _("Seated %(players)s at table %(table)s in round %(round)s."),
    "unseated": _("Took %(players)s out of round %(round)s."),
    "clock_started": _("Started a clock of %(minutes)s min for round %(round)s."),
    "clock_paused": _("Paused the clock of round %(round)s."),
    "clock_resumed": _("Resumed the clock of round %(round)s."),
    "clock_extended": _("Added %(minutes)s min to the clock of round %(round)s."),
    "clock_removed": _("Removed the clock of round %(round)s."),
    "overtime": _("Time ran out in round %(round)s. Tables still playing: %(tables)s."),
    "result": _("Round %(round)s, table %(table)s: %(result)s."),
    "corrected": _("Corrected round %(round)s, table %(table)s to: %(result)s. It was: %(was)s."),
    "result_taken_back": _("Took back the result of round %(round)s, table %(table)s. It was: %(was)s."),
    "late_result": _(
        "Sent a result for round %(round)s, table %(table)s after that table was reseated or withdrawn. "
        "It does not count: %(result)s."
    ),
    "version": _("Sent another version of round %(round)s, table %(table)s, which does not count yet: %(result)s."),
    "version_used": _("Chose this version of round %(round)s, table %(table)s: %(result)s."),
    "version_set_aside": _("Set this version of round %(round)s, table %(table)s aside: %(result)s."),
    "podium_moved": _(
        "An update corrected how the standings are counted. The podium is now %(players)s. It was %(others)s."
    ),
    "report_kept": _(
        "Round %(round)s, table %(table)s was reseated or withdrawn. "
        "The report of %(players)s waits at the desk: %(result)s."
    ),
    "game_stopped": _(
        "Stopped the game at round %(round)s, table %(table)s, which was reseated or withdrawn. Its log is kept."
    ),
    "log_completed": _("Added the cards to the log of round %(round)s, table %(table)s. Its result is the same."),
    "confirmed": _("Confirmed what %(others)s reported for round %(round)s, table %(table)s."),
    "disputed": _("Disputed the result reported for round %(round)s, table %(table)s."),
    "queue_joined": _("Put %(players)s in the queue."),
    "queue_left": _("Took %(players)s out of the queue."),
    "queue_closed": _("Closed the queue."),
    "queue_reopened": _("Opened the queue again."),
    "sat_down": _("Added a game at table %(table)s: %(players)s."),
    "game_cancelled": _("Cancelled the game at table %(table)s: %(players)s."),
    "no_show": _("Took %(players)s off table %(table)s, as a no-show."),
    "called": _("Called a referee to round %(round)s, table %(table)s."),
    "answered": _("Answered the call from round %(round)s, table %(table)s."),
    "passed_up": _("Passed up the call from round %(round)s, table %(table)s."),
    "online": _("Had round %(round)s, table %(table)s played online."),
    "offline": _("Had round %(round)s, table %(table)s played with real cards."),
    "link_renewed": _("Made a new personal link for %(players)s."),
    "assigned": _("Changed the tables that a referee looks after to: %(tables)s."),
    "webhook_added": _("Added a webhook."),
    "webhook_removed": _("Removed a webhook."),
    "stream_started": _("Turned the stream overlay on."),
    "stream_key_renewed": _("Made a new address for the stream overlay."),
    "stream_stopped": _("Turned the stream overlay off."),
    "link_created": _("Made a referee link."),
    "link_revoked": _("Revoked a referee link."),
    "links_replaced": _("Replaced the referee links, because an organiser who knew them was removed."),
    "taken_down": _("An administrator took the public page down."),
    "takedown_lifted": _("An administrator allowed the page to be public again."),
    "handed_over": _("Handed the tournament over to another organiser."),
    "referee_revoked": _("Shut a referee out."),
    "entry_separated": _("Gave %(players)s a record of their own, as somebody else."),
    "referee_joined": _("Joined as a referee."),
}


def who(entry: AuditEntry, entries_by_id: EntriesById) -> str:
    if entry.player:
        return gettext("%(name)s (player)") % {"name": label_of(entries_by_id, entry.player)}
    if entry.referee and entry.by_head_referee:
        return gettext("%(name)s (head referee)") % {"name": entry.referee.name}
    if entry.referee:
        return gettext("%(name)s (referee)") % {"name": entry.referee.name}
    if author := entry.details.get("author"):
        return gettext("%(name)s (imported)") % {"name": author}
    return entry.user.shown_name if entry.user else gettext("Automatic")


def what(entry: AuditEntry, entries_by_id: EntriesById) -> str:
    values = dict(entry.details)
    for key in values.keys() & {"result", "was"}:
        values[key] = " · ".join(_describe_finish(finish, entries_by_id) for finish in values[key]) or gettext(
            "unfinished"
        )
    if "spots" in values:
        where = gettext("round %(round)s, table %(table)s")
        values["spots"] = " · ".join(where % {"round": number, "table": spot} for number, spot in values["spots"])
    if "settings" in values:
        values["settings"] = " · ".join(_describe_setting(name, value) for name, value in values["settings"].items())
    return say_with_names(Sentence(SENTENCES[entry.action], values), entries_by_id)


def state_in_words(snapshot: Snapshot, entries_by_id: EntriesById) -> list[str]:
    """Return a line for each player, with their place or, in an unfinished game, the cards that they have left."""
    stacks = sorted(snapshot["stacks"].items())
    cards_left = gettext("%s left")
    in_play = [f"{label_of(entries_by_id, snapshot['players'][seat])} ({cards_left % left})" for seat, left in stacks]
    if finishes := finishes_json(snapshot):
        return [_describe_finish(finish, entries_by_id) for finish in finishes]
    return [gettext("No result yet"), *in_play]


def _describe_setting(name: str, value: object) -> str:
    return f"{SETTING_LABELS.get(name, name)}: {describe_value(value)}"


def describe_value(value: object) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    return "–" if value is None else str(value)


def _describe_finish(finish: Json, entries_by_id: EntriesById) -> str:
    remark = (
        gettext("forfeit")
        if finish["forfeit"]
        else "".join(gettext("%s left") % count for count in finish["cards_left"])
    )
    return f"{finish['place']}. {label_of(entries_by_id, finish['entry'])}" + (f" ({remark})" if remark else "")
