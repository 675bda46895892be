"""A tournament's overlay for a video stream."""

from django.db import models

from tournaments.models.defaults import new_secret
from tournaments.models.tournaments import Tournament


class Stream(models.Model):
    """It exists while the overlay is turned on."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="+")
    # The key in the overlay's address, which needs no cookie and so also opens a private tournament's.
    key = models.CharField(max_length=32, unique=True, default=new_secret)
    # The featured table's number in the room, whoever sits there. With none, the overlay shows only standings.
    table = models.PositiveSmallIntegerField(null=True)
