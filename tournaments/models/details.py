"""What an organiser tells people about an event: its description, address, fee, prizes and logo."""

from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import urlencode

from django.db import models

from gameplay.ids import RandomId
from tournaments.models.validators import between

MAX_FEE, MAX_DESCRIPTION = 100_000, 2000


class EventDetails(models.Model):
    """The details that a night takes from its league, wherever it leaves its own empty."""

    description = models.TextField(max_length=MAX_DESCRIPTION, blank=True)
    address = models.CharField(max_length=200, blank=True)
    fee = models.DecimalField(max_digits=8, decimal_places=2, null=True, blank=True, validators=between(0, MAX_FEE))
    currency = models.CharField(max_length=5, blank=True)
    prizes = models.CharField(max_length=300, blank=True)

    class Meta:
        abstract = True


DETAILS = [field.name for field in EventDetails._meta.fields]


@dataclass(frozen=True)
class Details:
    """The details that pages show, after inheritance."""

    description: str = ""
    address: str = ""
    fee: Decimal | None = None
    currency: str = "€"
    prizes: str = ""
    logo_id: str = ""

    @classmethod
    def of(cls, *sources: EventDetails) -> "Details":
        """Merge the sources' details. A later source wins wherever it is not empty; a fee of 0 is not empty."""
        given = ((name, getattr(source, name)) for source in sources for name in (*DETAILS, "logo_id"))
        return cls(**{name: value for name, value in given if value not in ("", None)})

    @property
    def map_url(self) -> str:
        return f"https://www.google.com/maps/search/?{urlencode({'api': 1, 'query': self.address})}"


class Logo(RandomId):
    """A league's or a tournament's logo or banner, as WebP. It is in the database so that backups hold it."""

    league = models.ForeignKey("League", models.CASCADE, null=True, related_name="logos")
    tournament = models.ForeignKey("Tournament", models.CASCADE, null=True, related_name="logos")
    small = models.BinaryField()  # For the heading of every page.
    large = models.BinaryField()
