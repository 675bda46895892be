"""Writing deliveries as posts for a Discord channel."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from django.utils.translation import gettext as _

from gameplay.rules.codec import Json

HOST = re.compile(r"((www|ptb|canary)\.)?discord(app)?\.(com|gg)\.?")
PATH = re.compile(r"/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)/?", re.ASCII)
MAX_LENGTH = 2000
MAX_NAME = 150  # A heading and a table of four such names fit in a post, even if every character counts twice.
PAUSE_SECONDS = 2  # Discord's answers say when to wait longer.
SUPPRESS_EMBEDS = 1 << 2
PLACES_SHOWN = 10
ZERO_WIDTH_SPACE = "\u200b"


def is_discord(url: str) -> bool:
    return bool(HOST.fullmatch(urlsplit(url).hostname or ""))


def address_for(url: str) -> str | None:
    """Return where to post for a pasted address, or None if it is not that of a webhook.

    Without a version, Discord counts pauses in milliseconds. Without `wait`, it does not say that a post was lost.
    """
    parts = urlsplit(url)
    path, thread = PATH.fullmatch(parts.path), parse_qs(parts.query).get("thread_id", [""])[0]
    if path is None:
        return None
    in_thread = f"&thread_id={thread}" if re.fullmatch("[0-9]+", thread) else ""
    return f"https://discord.com/api/v10/webhooks/{path[1]}?wait=true{in_thread}"


@dataclass
class Post:
    """One message, filled with as many lines as fit."""

    lines: list[str] = field(default_factory=list)
    heading: str = ""

    def add(self, heading: str, lines: list[str]) -> int:
        """Add lines under their heading, and return how many fitted."""
        for count, line in enumerate(lines):
            new = [line] if heading == self.heading else [heading, line]
            if len("\n".join(self.lines + new).encode("utf-16-le")) // 2 > MAX_LENGTH:
                return count
            self.lines, self.heading = self.lines + new, heading
        return len(lines)

    def body(self) -> Json:
        return {"content": "\n".join(self.lines), "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def verbatim(text: str) -> str:
    """Set a user's text as code, in which Discord sees no Markdown, link or mention.

    An invisible space also breaks up mentions and invitations, which Discord looks for in the raw text.
    """
    text = " ".join(text.replace("`", "'").split())
    text = re.sub("[@/]", rf"\g<0>{ZERO_WIDTH_SPACE}", text)
    return f"`{text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + '…'}`".replace("\\`", "\\ `")


def describe(type_: str, data: Json) -> tuple[str, list[str]]:
    """Return a delivery's heading and lines. What no longer holds has no lines."""
    if "tournament" not in data:
        return verbatim(data["name"]), [_("This is a test. Tables and results will appear here.")]
    title, lines = _title_and_lines(type_, data)
    if type_ in ("round.published", "tournament.finished") and (url := data["tournament"]["url"]):
        lines.append(f"<{url}standings/>" if "standings" in data else f"<{url}>")
    return f"**{title}** · {verbatim(data['tournament']['name'])}", lines if data.get("current", True) else []


def _title_and_lines(type_: str, data: Json) -> tuple[str, list[str]]:
    match type_:
        case "round.published":
            byes = [_("Bye: %(name)s") % {"name": verbatim(player["name"])} for player in data["byes"]]
            return _("Round %(round)s") % data, [*map(_seating, data["tables"]), *byes] or [_("The round has begun.")]
        case "round.withdrawn":
            return _("Round %(round)s") % data, [_("The round was taken back. Wait for the new tables.")]
        case "tables.seated":
            return _("New tables in round %(round)s") % data, [_seating(table) for table in data["tables"]]
        case "tables.cancelled":
            lines = (_("Round %(round)s, table %(table)s") % game for game in data["games"])
            return _("Tables that were cancelled or reseated"), list(dict.fromkeys(lines))
        case "result.recorded":
            return _("Results of round %(round)s") % data, [_at_table(data, map(_finish, data["result"]))]
        case "result.corrected":
            return _("Correction in round %(round)s") % data, [_at_table(data, map(_finish, data["result"]))]
        case "result.withdrawn":
            return _("Correction in round %(round)s") % data, [_at_table(data, [_("The result was taken back.")])]
        case "tournament.finished":
            ranked = [row for row in data["standings"] if row["status"] != "disqualified"]
            return _("Final standings"), [_finish(row) for row in ranked[:PLACES_SHOWN]] or [_("Finished")]
        case "tournament.reopened":
            return _("In play"), [_("The tournament goes on, so its standings are not final.")]
    raise ValueError(type_)


def _seating(table: Json) -> str:
    return _at_table(table, (verbatim(player["name"]) for player in table["players"]))


def _at_table(table: Json, parts: Iterable[str]) -> str:
    return _("Table %(table)s") % table + ": " + " · ".join(parts)


def _finish(finish: Json) -> str:
    """The full stop is escaped, or Discord would make a list and number shared places anew."""
    remark = " ({})".format(_("forfeit")) if finish.get("forfeit") else ""
    return f"{finish['place']}\\. {verbatim(finish['name'])}{remark}"
