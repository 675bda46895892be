"""Exports and imports the audit log. An imported entry belongs to no account here, so its author is only a name."""

from gameplay.rules.codec import LARGEST_NUMBER, Json
from tournaments.exchange.archive.faults import missing, unknown
from tournaments.exchange.archive.ids import NewIds
from tournaments.exchange.archive.readers import Reader, columns, flag, free, keyed, many, moment, number, record, text
from tournaments.models import AuditEntry
from tournaments.queries.audit_log import SENTENCES, what

AUTHOR = "author"  # The key in `details` under which an imported entry keeps its author's name.
MAX_AUTHOR = 150


def audit_entry_to_json(line: AuditEntry) -> Json:
    details = dict(line.details)
    imported = details.pop(AUTHOR, "")
    if line.referee:
        author = line.referee.name
    elif line.user:
        author = line.user.shown_name
    else:
        author = imported
    done = {"action": line.action, "details": details, "reason": line.reason}
    return {"at": line.at.isoformat(), "author": author, "player": line.player, **done}


def line_reader(ids: NewIds) -> Reader:
    who = {"author": text, "player": ids.anybody}
    read = record({"at": moment, **who, **columns(AuditEntry, "action", "reason"), "details": _details(ids)})
    return lambda value: _audit_entry(**read(value))


def _details(ids: NewIds) -> Reader:
    people, counts = many(ids.anybody), many(number(0, LARGEST_NUMBER))
    result = many(record({"entry": ids.anybody, "place": number(1, 4), "forfeit": flag, "cards_left": counts}))
    spots = many(many(free, 2, 2))
    return keyed(
        free, players=people, others=people, result=result, was=result, spots=spots, settings=keyed(free), game=ids.game
    )


def _audit_entry(author: str, details: Json, **fields: object) -> AuditEntry:
    """Build an unsaved audit entry, and check that the audit page can describe it."""
    line = AuditEntry(details={**details, AUTHOR: author[:MAX_AUTHOR]}, **fields)
    if line.action not in SENTENCES:
        raise unknown("action")
    try:
        what(line, {})
    except KeyError as error:
        raise missing("details", *error.args) from None
    return line
