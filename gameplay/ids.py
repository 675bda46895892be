"""Ids that reveal nothing and cannot be guessed."""

from secrets import choice

from django.db import models

ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(choice(ALPHABET) for _ in range(12))


class RandomId(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)

    class Meta:
        abstract = True
