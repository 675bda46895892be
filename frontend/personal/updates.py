"""Working out which open personal pages a tournament's new revision has outdated, and what to send them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.utils import timezone, translation

from frontend.personal.regions import Regions
from gameplay.snapshots import snapshot
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import holds_entry
from tournaments.models import Tournament, User
from tournaments.queries.personal import Rank, ranks_of
from tournaments.queries.progress import progress_of
from tournaments.runtime.write_priority import high_priority

BATCH = 48  # Whole pages are rendered so many at a time, so that other tournaments get their turn in between.


@dataclass(eq=False)
class OpenPage:
    """A personal page on somebody's phone, and what it shows."""

    entry_id: str
    actor: Actor
    session_key: str | None
    language: str
    revision: int
    rank: Rank | None = None
    rank_version: tuple[int, int] | None = None


# A frame for each of some pages. None instead of a frame shuts the page out.
Frames = dict[OpenPage, str | None]


@dataclass(frozen=True)
class Outdated:
    pages: list[OpenPage]
    frames: Frames  # What can be sent at once.


def find_outdated(tournament_id: str, open_pages: Sequence[OpenPage]) -> Outdated:
    """Find the open pages that are out of date.

    If there are many, their seats are rendered at once, because a new table must not wait for the rest of the page.
    """
    with _tournament_snapshot(tournament_id) as tournament:
        oldest = min(page.revision for page in open_pages)
        entry_revisions = dict(tournament.entries.filter(revision__gt=oldest).values_list("pk", "revision"))
        pages = []
        for page in open_pages:
            if max(tournament.everybody_revision, entry_revisions.get(page.entry_id, 0)) > page.revision:
                pages.append(page)
            else:
                page.revision = tournament.revision
        if len(pages) <= BATCH:
            return Outdated(pages, {})
        with high_priority():
            return Outdated(pages, _render(tournament, pages, Regions.seats))


def page_frames(tournament_id: str, pages: Sequence[OpenPage]) -> Frames:
    with _tournament_snapshot(tournament_id) as tournament:
        frames = _render(tournament, pages, Regions.pages)
    for page in pages:
        page.revision = tournament.revision
    return frames


def rank_frames(tournament_id: str, pages: Sequence[OpenPage]) -> Frames:
    """Render the rank region for the pages whose rank has changed."""
    with _tournament_snapshot(tournament_id) as tournament:
        version = tournament.standings_revision, tournament.everybody_revision
        pages = [page for page in pages if page.rank_version != version]
        if not pages:
            return {}
        ranks = ranks_of(tournament, progress_of(tournament), {page.entry_id for page in pages})
        moved = [page for page in pages if page.rank != ranks[page.entry_id]]
        frames = _render(tournament, moved, lambda regions, ids: {each: regions.rank(ranks[each]) for each in ids})
    for page in pages:
        page.rank, page.rank_version = ranks[page.entry_id], version
    return frames


def _render(
    tournament: Tournament, pages: Sequence[OpenPage], render: Callable[[Regions, set[str]], dict[str, str]]
) -> Frames:
    """Render each page's frame in its own language. `render` returns the HTML for a set of entries, by id."""
    frames: Frames = dict.fromkeys(pages)
    for language, group in _by_language(pages).items():
        with translation.override(language):
            regions = Regions(tournament, progress_of(tournament))
            allowed = _still_allowed(group, regions)
            html = render(regions, {page.entry_id for page in allowed})
        frames |= {page: json.dumps({"html": html[page.entry_id]}, ensure_ascii=False) for page in allowed}
    return frames


@contextmanager
def _tournament_snapshot(tournament_id: str) -> Iterator[Tournament]:
    with snapshot():
        tournament = Tournament.objects.get(pk=tournament_id)
        with timezone.override(tournament.zone):
            yield tournament


def _by_language(pages: Sequence[OpenPage]) -> dict[str, list[OpenPage]]:
    groups = defaultdict(list)
    for page in pages:
        groups[page.language].append(page)
    return groups


def _still_allowed(pages: Sequence[OpenPage], regions: Regions) -> list[OpenPage]:
    """Leave out those whose entry is gone, whose link was replaced, or who have signed out or are suspended."""
    sessions = Session.objects.filter(pk__in=[page.session_key for page in pages if page.session_key])
    current = {None, *sessions.values_list("pk", flat=True)}
    entered = [page for page in pages if page.entry_id in regions.entries_by_id and page.session_key in current]
    by_token = [page.actor.user.pk for page in pages if page.actor.user and not page.session_key]
    suspended = set(User.objects.filter(pk__in=by_token, is_active=False))  # An empty list costs no query.
    active = [page for page in entered if page.actor.user not in suspended]
    return [page for page in active if holds_entry(page.actor, regions.entries_by_id[page.entry_id])]
