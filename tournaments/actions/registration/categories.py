"""Putting entries into categories. Callers hold the tournament's lock."""

from collections.abc import Mapping

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.formats.categories import category_for
from tournaments.formats.limits import MAX_CATEGORIES
from tournaments.formats.stages import check_categories_apart
from tournaments.models import Entry, Tournament


def assign(tournament: Tournament, given: Mapping[Entry, str]) -> bool:
    """Put each entry into the category that was given for it. Returns whether anything changed."""
    changed = {entry: name for entry, name in given.items() if name != entry.category}
    if not changed:
        return False
    others = tournament.entries.exclude(pk__in=[entry.pk for entry in changed]).exclude(category="")
    in_use = set(others.values_list("category", flat=True))
    names = {"": ""}
    for entry, name in changed.items():
        if name not in names:
            names[name] = category_for(name, tournament.categories, sorted(in_use))
            in_use.add(names[name])
            if len(in_use) > MAX_CATEGORIES:
                message = _("A tournament can have at most %(most)s categories.")
                raise Refusal("too_many_categories", message, most=MAX_CATEGORIES)
        entry.category = names[name]
    Entry.objects.bulk_update(changed, ["category"], batch_size=250)
    return True


def regroup(tournament: Tournament) -> None:
    """Move the entries into the categories that are listed now, so that those aged "9" and "10" come under "9-10"."""
    for name in set(tournament.entries.exclude(category="").values_list("category", flat=True)):
        tournament.entries.filter(category=name).update(category=category_for(name, tournament.categories))


def check_formats(tournament: Tournament) -> None:
    if tournament.categories_apart:
        check_categories_apart(tournament.stages.values_list("format", flat=True))


def check_listed(tournament: Tournament, given: str) -> None:
    """Refuse a category that the organiser has not listed, because only the desk may start a new one."""
    if given and category_for(given, tournament.categories) not in tournament.categories:
        raise Refusal("unknown_category", _("“%(name)s” is not one of this tournament's categories."), name=given)
