"""Accounts, and the players in a directory."""

from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gameplay.ids import RandomId
from tournaments.formats.limits import MAX_LENGTH
from tournaments.formats.names import Person
from tournaments.formats.short_names import reveals_surname, short_forms, short_name


def current_language() -> str:
    return get_language() or "en"


class User(RandomId, AbstractUser):
    """An organiser, or a player who has claimed their record."""

    is_organiser = models.BooleanField(default=True)
    is_administrator = models.BooleanField(default=False)  # They look after the whole installation.
    is_suspended = models.BooleanField(default=False)  # It says why `is_active`, which shuts them out, is off.
    may_start_events = models.BooleanField(default=True)  # Without it, an organiser only helps with others' leagues.
    password_link_version = models.PositiveIntegerField(default=0)  # Raising it ends the links that were made before.
    is_closed = models.BooleanField(default=False)  # Only its id is left, for what it organised and did.

    @property
    def shown_name(self) -> str:
        return _("Closed account") if self.is_closed else self.username


class Player(RandomId):
    """A person in a league's directory or, outside any league, in an organiser's. Needs no account."""

    organiser = models.ForeignKey(User, models.CASCADE, related_name="players")
    league = models.ForeignKey("League", models.CASCADE, null=True, related_name="players")
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="records")
    releases = models.PositiveIntegerField(default=0)  # Raising it ends the claim links that were made before.
    name = models.CharField(max_length=MAX_LENGTH["name"])
    email = models.CharField(max_length=MAX_LENGTH["email"], blank=True)
    club = models.CharField(max_length=MAX_LENGTH["club"], blank=True)
    alias = models.CharField(max_length=MAX_LENGTH["name"], blank=True)
    # They were entered in a tournament with `short_names`, so their surname is hidden wherever they appear.
    surname_hidden = models.BooleanField(default=False)
    # The part of the name that the organiser has confirmed is not the surname.
    first_name = models.CharField(max_length=MAX_LENGTH["name"], blank=True)
    other_names = models.JSONField(default=list)  # The spellings of the duplicates that were merged into this record.
    # The known player whose hidden name this one signed up under, until the desk says who they are.
    maybe_same_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    erased = models.BooleanField(default=False)
    language = models.CharField(max_length=8, default=current_language)  # The language of their e-mails.
    created_at = models.DateTimeField(default=timezone.now)

    # These are set by `queries.directory`. The second is for the staff, and keeps a hidden surname.
    label: str
    full_label: str
    for_staff = False  # `queries.entries.with_surnames` sets it on copies, which then show a hidden surname.

    @property
    def directory(self) -> dict[str, Any]:
        return {"organiser_id": self.organiser_id, "league_id": self.league_id}

    @property
    def names(self) -> list[str]:
        """Every spelling of their real name."""
        return [self.name, *self.other_names]

    @property
    def person(self) -> Person:
        """The player's full details, which only they and their organisers may see."""
        return self.shown if self.erased else Person(self.name, self.email, self.club, self.alias)

    @property
    def shown(self) -> Person:
        """The details that everybody may see. An alias that would give a hidden surname away is not used."""
        if self.erased or self.for_staff or not self.surname_hidden:
            return self.shown_to_staff
        if self.alias and not reveals_surname(self.alias, self.name, self.first_name):
            return Person(self.alias)
        return Person(short_name(self.name, self.first_name), club="" if self.alias else self.club)

    @property
    def short_name_unconfirmed(self) -> bool:
        return self.surname_hidden and not self.erased and self.first_name not in short_forms(self.name)

    @property
    def shown_to_staff(self) -> Person:
        """The details that the staff's lists show.

        The club is left out with an alias, since it could give the player away.
        """
        if self.erased:
            return Person(_("Former player"))
        return Person(self.alias) if self.alias else Person(self.name, club=self.club)
