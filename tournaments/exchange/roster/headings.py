"""The words that people put above a list of players, in English and Greek."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.exchange.roster.cells import MAX_COLUMNS, Row, is_words, looks_like_email
from tournaments.formats.names import fold

HEADER_WITHIN = 20  # rows that are not empty
HEADINGS = {
    "full": "full name, name surname, surname name, first last name, first name last name, last name first name, "
    "ονοματεπώνυμο, ονοματεπώνυμα, ον/μο, ονομ/μο, ον/νυμο, ονομ/νυμο, πλήρες όνομα, όνομα επώνυμο, επώνυμο όνομα, "
    "όνομα επίθετο, onomateponymo, onomateponimo",
    "name": "name, names, όνομα, ονόματα, onoma",
    "player": "player, players, participant, participants, competitor, entrant, attendee, παίκτης, παίκτες, "
    "παίκτρια, παίκτης/τρια, παίχτης, παίχτες, συμμετέχων, συμμετέχοντες, αθλητής, διαγωνιζόμενος, paiktis",
    "nickname": "nickname, display name",
    "alias": "alias, ψευδώνυμο",
    "first": "first, first name, name first, given name, forename, μικρό, μικρό όνομα",
    "last": "last, last name, name last, surname, family name, επώνυμο, επίθετο, eponymo, eponimo, epitheto",
    "email": "email, emails, εmail, mail, email address, mail address, contact email, ηλεκτρονικό ταχυδρομείο, "
    "ηλ. ταχυδρομείο, διεύθυνση email, ηλεκτρονική διεύθυνση, ηλ. διεύθυνση, διεύθυνση ηλεκτρονικού ταχυδρομείου, "
    "διεύθυνση ηλ. ταχυδρομείου, email επικοινωνίας, μέιλ, ιμέιλ",
    "club": "club, clubs, club name, name club, association, affiliation, σύλλογος, σύλλογο, σωματείο, λέσχη, όμιλος, "
    "κλαμπ, όνομα συλλόγου, syllogos, sillogos, club/city, institution, school, σχολείο",
    "team": "team, team name, name team, ομάδα, όνομα ομάδας, omada",
    "class": "class, class name, classroom, homeroom, school class, τμήμα, τμήμα τάξης, τάξη τμήμα, tmima",
    "grade": "grade, school year, year group, τάξη, taxi",
    "category": "category, age group, age category, κατηγορία, ηλικιακή ομάδα, ηλικιακή κατηγορία, katigoria",
    "age": "age, ηλικία, ilikia",
    "status": "status, attendee status, ticket status, order status, registration status, rsvp, κατάσταση",
}
NAMES = ("full", "name", "player", "first", "last", "nickname", "alias")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


KINDS = {"".join(words_of(heading)): kind for kind, listed in HEADINGS.items() for heading in listed.split(",")}
# The filler words that turn a heading into a question on a form.
ASKING = set(
    words_of(
        "what's which is are your the of and please enter write type tell us do you play for belong to in from "
        "optional required player participant ποιο ποια ποιος ποιον είναι το η ο τη την τον του σας σου και σε "
        "παρακαλώ γράψτε γράψε συμπληρώστε ανήκετε ανήκεις παίζετε παίζεις προαιρετικό παίκτη παίχτη συμμετέχοντα"
    )
)
NAME_WORDS = set(words_of("name όνομα ονοματεπώνυμο λένε λέγεστε ονομάζεστε ονομάζεσαι"))
CLUB_WORDS = set(words_of("club team σύλλογο σύλλογος συλλόγου ομάδα ομάδας λέσχη σωματείο"))
WHICH = set(words_of("which what your ποιο ποια ποιος ποιον σας σου"))
SOMEBODY_ELSE = set(
    words_of(
        "parent guardian father mother emergency friend partner captain coach referee organiser organizer user "
        "event tournament γονέα κηδεμόνα πατρός πατέρα μητρός μητέρας ανάγκης φίλου αρχηγού διαιτητή χρήστη"
    )
)
TITLE_WORDS = set(
    words_of(
        "players participants entrants entries names roster registrations signups tournament championship league "
        "bullets παίκτες παικτών παίχτες συμμετέχοντες συμμετεχόντων συμμετοχές εγγραφές ονόματα λίστα κατάλογος "
        "τουρνουά πρωτάθλημα βραδιά σφαίρες"
    )
)
CANCELLED = re.compile(
    r"not (attending|coming|going)|cancell?ed|refunded|declined|withdrawn|ακυρ\w+|δεν θα (ερθ|συμμετ)\w+|αποσυρ\w+"
)
TITLE_MARKS = re.compile(r":$|^# |\d\d?[-/.]\d\d?[-/.]\d\d")


@dataclass(frozen=True)
class Header:
    row: Row
    kinds: Sequence[str | None]  # of each column

    @property
    def strength(self) -> tuple[int, int]:
        return len(set(self.kinds) - {None}), sum(map(is_words, self.row.filled[:MAX_COLUMNS]))


def find_header(rows: Sequence[Row]) -> Header | None:
    """Return the row near the top that names the most columns, if there is one."""
    headers = [header for row in rows[:HEADER_WITHIN] if (header := as_header(row))]
    return max(headers, key=lambda header: header.strength, default=None)


def as_header(row: Row) -> Header | None:
    cells = row.cells[:MAX_COLUMNS]
    if any(map(looks_like_email, cells)) or is_title(row):
        return None
    kinds = [kind_of(cell) for cell in cells]
    # "Club" alone shows no header, as a club may be called that.
    named = any(kind in (*NAMES, "email") for kind in kinds)
    only_headings = len({kind for kind in kinds if kind}) == len(row.filled) > 1
    return Header(row, kinds) if named or only_headings or (any(kinds) and any(map(asks_name, cells))) else None


def kind_of(heading: str) -> str | None:
    """Return what a column holds, if its heading says just that: "Club name", but not "Are you a club member?"."""
    heading = re.sub(r"^\d+[.)] ", "", heading)
    if kind := _kind(heading) or _kind(re.sub(r"[(\[].*", "", heading)):
        return kind
    in_each_language = [_kind(part) for part in re.split(r"/| [-–] ", heading)]
    return in_each_language[0] if all(in_each_language) else None


def _kind(heading: str) -> str | None:
    words = words_of(heading)
    return KINDS.get("".join(words)) or KINDS.get("".join(word for word in words if word not in ASKING))


def asks_name(heading: str) -> bool:
    words = set(words_of(heading))
    return bool(words & NAME_WORDS) and not words & (CLUB_WORDS | SOMEBODY_ELSE)


def asks_club(heading: str) -> bool:
    words = set(words_of(heading))
    return bool(words & CLUB_WORDS and words & WHICH) and not words & (SOMEBODY_ELSE - {"event", "tournament"})


def may_ask_email(heading: str) -> bool:
    """Return whether a heading could ask for the player's own e-mail address.

    Forms ask for it in any words, so this only rules out somebody else's, and the column is recognised by its cells.
    """
    return not set(words_of(heading)) & (SOMEBODY_ELSE - {"event", "tournament", "user", "χρηστη"})


def says_cancelled(status: str) -> bool:
    return bool(CANCELLED.fullmatch(" ".join(words_of(status))))


def sounds_like_title(text: str) -> bool:
    return bool(TITLE_WORDS.intersection(words_of(text)) or TITLE_MARKS.search(text))


def is_title(row: Row) -> bool:
    """Return whether the row is a single cell that names the list. "Name:" is a heading, despite its colon."""
    filled = row.filled
    if len(filled) != 1 or looks_like_email(filled[0]):
        return False
    return sounds_like_title(filled[0].rstrip(":") if kind_of(filled[0]) else filled[0])
