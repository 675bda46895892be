from django.db import models


class OutgoingEmail(models.Model):
    """An e-mail that waits to be sent. It is deleted once it has been."""

    to = models.CharField(max_length=254)
    subject = models.TextField()
    body = models.TextField()
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        db_table = "tournaments_letter"
