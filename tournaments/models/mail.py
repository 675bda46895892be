"""The outbox, the mail server, and how sending last went."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class OutgoingEmail(models.Model):
    """An e-mail that waits to be sent. It is deleted once it has been."""

    to = models.CharField(max_length=254)
    subject = models.TextField()
    body = models.TextField()
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        db_table = "tournaments_letter"


class MailServer(models.Model):
    """The server that an administrator has set up. There is at most one, and EMAIL_URL wins over it."""

    class Encryption(models.TextChoices):
        STARTTLS = "starttls", _("STARTTLS, usually on port 587")
        TLS = "tls", _("SSL/TLS, usually on port 465")
        NONE = "none", _("None, and no password")

    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    encryption = models.CharField(max_length=8, choices=Encryption, default=Encryption.STARTTLS)
    username = models.CharField(max_length=254, blank=True)
    password = models.CharField(max_length=500, blank=True)  # It is unhashed, because the server asks for it.
    sender = models.EmailField()


class MailStatus(models.Model):
    """How sending last went. There is at most one."""

    sent_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)  # A success clears this and the fields below.
    problem = models.CharField(max_length=20, blank=True)  # It is a key of `events.mail_server.PROBLEMS`.
    reply = models.TextField(blank=True)
