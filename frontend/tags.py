"""Template tags and filters, available in every template."""

import secrets
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

import segno
from django import template
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameplay.messages import say
from gameplay.rules.cards import Card, Colour
from tournaments.accounts.links import Reach, absolute_url, is_loopback, reach_of
from tournaments.formats.names import searchable, tidy
from tournaments.models import Round, Stage
from tournaments.queries.labels import TIEBREAKS
from tournaments.runtime import write_priority

register = template.Library()
register.filter(searchable)
register.filter("single_line", tidy)

for _part, _filter in enumerate(["tiebreak_name", "tiebreak_short", "tiebreak_meaning"]):
    register.filter(_filter, lambda key, part=_part: TIEBREAKS[key][part])


@register.simple_tag(takes_context=True)
def form_keys(context: template.RequestContext, back: str = "") -> SafeString:
    """Render the hidden fields of every POST: the CSRF token, an idempotency key, and the URL to return to."""
    fields = {
        "csrfmiddlewaretoken": get_token(context.request),
        "once": secrets.token_hex(8),
        "back": back or context.request.get_full_path(),
    }
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, url: str, label: str, *views: str) -> SafeString:
    """Render a navigation link, marked as current on its own URL and on any of the URL names in `views`."""
    request = context.get("request")  # A region that is pushed to a personal page has none.
    here = request and (request.path == url or (request.resolver_match and request.resolver_match.url_name in views))
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if here else "false", label)


@register.simple_block_tag
def more_tabs(content: SafeString) -> SafeString:
    """Render further tabs: in line on a wide screen, and in a menu on a phone, where they would wrap."""
    template = (
        '<span class="more-inline">{0}</span><details class="menu"><summary>{1}</summary><div>{0}</div></details>'
    )
    return format_html(template, content, gettext("More"))


@register.simple_tag(takes_context=True)
def absolute(context: template.RequestContext, path: str) -> str:
    return absolute_url(context.request, path)


@register.filter
def clock_time(moment: datetime, pattern: str) -> str:
    """Format a time in its own time zone. Django's `date` filter would convert it to the page's."""
    return date_format(moment, pattern)


@register.filter
def iframe(url: str, title: str) -> str:
    """Return an iframe's HTML as plain text, to copy into another site."""
    return f'<iframe src="{url}" title="{title}" width="100%" height="600"></iframe>'


@register.filter
def webcal(url: str) -> str:
    """Turn a URL into a webcal: link, which makes the phone's calendar subscribe to it."""
    return f"webcal:{url.partition(':')[2]}"


@register.simple_tag
def yield_to_writes() -> str:
    """Let waiting writes go first. Use it in loops over all the players, so that a result need not wait for a page."""
    write_priority.yield_to_writes()
    return ""


@register.simple_tag
def qr_code(url: str, title: str) -> SafeString:
    """Render a QR code. One that no phone can use says so, on paper too."""
    code = mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))
    if is_loopback(url):
        return format_html('{}<small class="qr-warning">{}</small>', code, gettext("Does not work on phones"))
    return code


@register.simple_tag(takes_context=True)
def reach(context: template.RequestContext) -> Reach:
    return reach_of(context.request)


@register.simple_tag
def countdown(left: timedelta | datetime, ends: datetime | None = None, starts: datetime | None = None) -> SafeString:
    """Render a timer.

    `left` is the moment to count down to, or a duration, which stands still unless `ends` is given, and also
    until `starts`.
    """
    if isinstance(left, datetime):
        span, ends = left - timezone.now(), left
    else:
        span = left
    minutes, seconds = divmod(round(max(span.total_seconds(), 0)), 60)
    moments = (str(round(moment.timestamp() * 1000)) if moment else "" for moment in (ends, starts))
    return format_html(
        '<span role="timer" data-ends="{}" data-starts="{}">{}</span>', *moments, f"{minutes}:{seconds:02}"
    )


@register.simple_tag(takes_context=True)
def round_title(context: template.RequestContext, round_: Round) -> str:
    progress, stage = context["progress"], round_.stage
    last = progress.last_round_of(stage)
    if stage.spec.has_queue:
        return stage.get_format_display()
    if not stage.is_bracket:
        title = gettext("Round %(number)s of %(total)s") % {"number": round_.number, "total": max(last, round_.number)}
        return f"{title} · {stage.get_format_display()}" if len(progress.stages) > 1 else title
    title = gettext("Round %(number)s") % {"number": round_.number}
    return f"{title} · {bracket_round(stage, last - round_.number)}"


@register.simple_tag(takes_context=True)
def table_title(context: template.RequestContext, round_number: int, spot: object) -> str:
    """Name a table with its round, except in open play, which has no rounds."""
    if (progress := context.get("progress")) and progress.is_open_play(round_number):
        return gettext("Table %(table)s") % {"table": spot}
    return gettext("Round %(round)s, table %(table)s") % {"round": round_number, "table": spot}


def bracket_round(stage: Stage, rounds_to_go: int) -> str:
    names = stage.spec.last_rounds
    return gettext(names[rounds_to_go] if rounds_to_go < len(names) else stage.spec.label)


@register.filter
def format_rules(stage: Stage) -> str:
    """Describe the rules of the stage's format, in the reader's language."""
    return " ".join(map(say, stage.spec.describe(stage.rules)))


@register.inclusion_tag("parts/card.html")
def card(*colours: str) -> dict[str, Any]:
    return {"card": Card(*map(Colour, colours))}


@register.filter
def figure(value: float | None, decimals: int = 2) -> str:
    """Format a number without trailing zeros, or a dash for None."""
    if value is None:
        return "–"
    if isinstance(value, int):
        return str(value)
    return number_format(Decimal(f"{round(value, decimals):.10g}"))


@register.filter
def money(amount: Decimal, currency: str) -> str:
    decimals = 0 if amount == int(amount) else 2
    return f"{number_format(Decimal(amount), decimals)}\u00a0{currency}"


@register.filter
def ordinal(place: int) -> str:
    forms = {1: gettext("%(place)sst"), 2: gettext("%(place)snd"), 3: gettext("%(place)srd")}
    last_digit = 0 if place % 100 in (11, 12, 13) else place % 10
    return forms.get(last_digit, gettext("%(place)sth")) % {"place": place}


@register.filter
def item(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.filter
def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = []
    if hours:
        parts.append(gettext("%s h") % hours)
    if rest:
        parts.append(gettext("%s min") % rest)
    return " ".join(parts).replace(" ", "\u00a0")


@register.filter
def within_the_hour(moment: datetime) -> bool:
    return moment - timezone.now() < timedelta(hours=1)


@register.filter
def colour_name(colour: str) -> str:
    return str({"red": _("red"), "yellow": _("yellow"), "green": _("green"), "blue": _("blue")}[colour])
