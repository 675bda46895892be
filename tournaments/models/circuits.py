"""A circuit: one ranking and one final for several leagues."""

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from tournaments.formats.limits import MAX_LENGTH, MAX_PLAYERS
from tournaments.models.defaults import new_secret
from tournaments.models.leagues import League, RankingRules
from tournaments.models.people import Player, User
from tournaments.models.tournaments import Tournament
from tournaments.models.validators import between


class Circuit(RankingRules):
    """A league whose nights are played in other leagues.

    Its own `league`, with the same id, gives it a name, a visibility, organisers, a history and a lock. That league
    holds only the final, so a role in it is worth nothing in a member league.
    """

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="circuit")
    first_day = models.DateField(null=True, blank=True)
    last_day = models.DateField(null=True, blank=True)
    min_players = models.PositiveSmallIntegerField(default=2, validators=between(2, MAX_PLAYERS))
    # A night with fewer players than this is worth less, in proportion.
    full_field = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(2, MAX_PLAYERS))
    league_places = models.PositiveSmallIntegerField(default=1, validators=between(0, MAX_PLAYERS))
    ranking_places = models.PositiveSmallIntegerField(default=4, validators=between(0, MAX_PLAYERS))

    declined = models.ManyToManyField(Player, related_name="declined_circuits")
    final = models.OneToOneField(Tournament, models.SET_NULL, null=True, related_name="+")
    followed = models.CharField(max_length=64, blank=True)  # The state of its leagues that the finalists reflect.


class CircuitInvitation(RandomId):
    """Lets one league join, and is then deleted."""

    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)


class CircuitMember(RandomId):
    """A league in a circuit. Others know it by this id, since the league's own would open an unlisted league."""

    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="members")
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    # Its qualifying places, if they differ from the circuit's `league_places`.
    places = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(0, MAX_PLAYERS))
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["circuit", "league"], name="one_membership_a_league")]


class CircuitWeight(models.Model):
    """The weight that a circuit's organiser has given one night."""

    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="weights")
    night = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    weight = models.DecimalField(max_digits=4, decimal_places=2, validators=between(0, 10))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circuit", "night"], name="one_weight_a_night")]


class CircuitLink(RandomId):
    """The organiser's answer to a suggestion that two leagues' records are one person."""

    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="links")
    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    same = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]


class Finalist(models.Model):
    """Ties a member league's record to the one in the circuit's own league, which holds only their public name."""

    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="finalists")
    source = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # It is not put on `player`, whose organisers could then read its username and address.
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=MAX_LENGTH["name"])  # The name that was last copied to `player`.
    # Every name that it has had from the ranking. Only an erasure reads them, to redact what the final's staff wrote.
    known_as = models.JSONField(default=list)
    has_place = models.BooleanField(default=False)
