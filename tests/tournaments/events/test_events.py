"""An action says what it changed and for whom, and only those pages are worked out again."""

import gc
import re
import weakref
from random import Random

import pytest
from django.core.cache import caches
from django.utils import timezone

from frontend.personal.regions import Regions
from tests.support.clients import Browser, Night, command, events_of, result
from tests.support.evenings import FORMATS, SEED, Evening
from tournaments.accounts.actor import SERVICE
from tournaments.events.base import Event
from tournaments.events.emit import emit
from tournaments.events.setup import PagesOutdated
from tournaments.models import AuditEntry, Tournament
from tournaments.queries.audit_log import SENTENCES
from tournaments.queries.entries import load_entries
from tournaments.queries.progress import progress_of
from tournaments.queries.tables import cached_tables_in, tables_in


def subclasses(base):
    return [found for child in base.__subclasses__() for found in (child, *subclasses(child))]


def outdated_since(tournament_id, revision):
    tournament = Tournament.objects.get(pk=tournament_id)
    entries = tournament.entries.all()
    return {entry.pk for entry in entries if max(entry.revision, tournament.everybody_revision) > revision}


def test_every_logged_event_has_a_sentence_and_every_sentence_an_event():
    assert {event.action for event in subclasses(Event)} - {""} == set(SENTENCES)


def test_an_event_outside_a_revision_fails_instead_of_being_lost(anna):
    with pytest.raises(AttributeError):
        emit(SERVICE, Tournament.objects.get(pk=Night(anna).id), PagesOutdated())


def test_a_result_outdates_its_tables_pages_and_a_new_round_everybodys(anna):
    night = Night(anna, 12)
    first, *others = night.draw()["matches"]
    revision = night.get()["revision"]
    night.report(first)
    assert outdated_since(night.id, revision) == set(first["seats"].values())
    for match in others:
        night.report(match)
    revision = night.get()["revision"]
    night.draw(draft=True)
    assert outdated_since(night.id, revision) == set()
    night.post("rounds/2/publish/")
    assert outdated_since(night.id, revision) == set(night.entries)


def test_a_preview_tells_nobody(anna, django_capture_on_commit_callbacks):
    night = Night(anna)
    match = night.draw()["matches"][0]
    before = night.get()["revision"], AuditEntry.objects.count()
    with django_capture_on_commit_callbacks() as nudges_and_tasks:
        assert anna.post(events_of(match), command(result(match), dry_run=True))["state"]["finished"]
    assert ((night.get()["revision"], AuditEntry.objects.count()), nudges_and_tasks) == (before, [])


def test_a_refreshed_desk_shows_a_result_although_its_other_tables_are_cached(anna):
    night, desk = Night(anna, 12), Browser()
    desk.force_login(Tournament.objects.get(pk=night.id).organiser)
    matches = night.draw()["matches"]
    for finished, match in enumerate(matches):
        page = desk.get(f"/t/{night.id}/desk/", headers={"X-Live": "staff"}).text
        assert page.count('class="table done"') == finished
        night.report(match)


def personal_pages(tournament):
    """With no cache, and without the revision and the seconds left, which say nothing about a player."""
    regions = Regions(tournament, progress_of(tournament))
    vars(regions)["entries_by_id"] = load_entries(tournament)
    caches["template_fragments"].clear()
    with timezone.override(tournament.zone):
        pages = regions.pages(list(regions.entries_by_id))
    return {entry: re.sub(r'data-position="\d+"|\d+:\d\d', "", html) for entry, html in pages.items()}


@pytest.mark.fuzz
@pytest.mark.parametrize("format_", FORMATS)
def test_a_page_that_no_event_names_has_not_changed(db, format_):
    random = Random(f"{format_}/{SEED}")
    evening = Evening(FORMATS[format_], 9, random)
    Tournament.objects.update(round_minutes=random.choice([None, 20]))
    before, playing, upsets = Tournament.objects.get(), True, 4
    shown = personal_pages(before)
    while playing:
        if upsets and random.random() < 0.2:
            evening.upset()
            upsets -= 1
        else:
            playing = evening.step()
        after = Tournament.objects.get()
        pages = personal_pages(after)
        assert {entry for entry in pages if pages[entry] != shown[entry]} <= outdated_since(after.pk, before.revision)
        for round_ in progress_of(after).shown_rounds:
            assert summary(cached_tables_in(round_, load_entries(after))) == summary(
                tables_in(round_, load_entries(after))
            )
        before, shown = after, pages


def test_the_tables_of_a_past_round_do_not_stay_in_memory(anna):
    def cache_current_round():
        tournament = Tournament.objects.get()
        (round_,) = progress_of(tournament).shown_rounds
        return weakref.ref(cached_tables_in(round_, load_entries(tournament))[0])

    night, remembered = Night(anna), []
    for _ in range(2):
        round_ = night.draw()
        remembered.append(cache_current_round())
        night.play(round_)
    gc.collect()
    assert [table() is not None for table in remembered] == [False, True]


def summary(tables):
    return [(table.version, table.match.finished, table.match.round.status, table.seats) for table in tables]
