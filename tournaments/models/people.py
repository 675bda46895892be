"""Organisers, their players, and the leagues that outlast one tournament."""

from django.contrib.auth.models import AbstractUser
from django.db import models

from gameplay.ids import RandomId
from tournaments.formats.names import Person
from tournaments.formats.roster import MAX_LENGTH


class User(RandomId, AbstractUser):
    """An organiser."""


class Player(RandomId):
    """A person in an organiser's directory. Needs no account."""

    organiser = models.ForeignKey(User, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_LENGTH["name"])
    email = models.CharField(max_length=MAX_LENGTH["email"], blank=True)
    club = models.CharField(max_length=MAX_LENGTH["club"], blank=True)

    @property
    def person(self) -> Person:
        return Person(self.name, self.email, self.club)


class League(RandomId):
    organiser = models.ForeignKey(User, models.PROTECT, related_name="leagues")
    name = models.CharField(max_length=120)
    time_zone = models.CharField(max_length=64)


class Season(RandomId):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=120)
    best_nights = models.PositiveSmallIntegerField(null=True)  # null: every night counts
