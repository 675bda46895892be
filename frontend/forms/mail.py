"""The mail server, and a test of it."""

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import ModelForm
from tournaments.models import MailServer

# Python's mail library can sign in with nothing else.
in_ascii = RegexValidator(r"\A[ -~]*\Z", _("Use only Latin letters, digits and punctuation."))
host_name = RegexValidator(
    r"\A([A-Za-z0-9_-]{1,63}\.)*[A-Za-z0-9_-]{1,63}\Z", _("Give only the server's name, such as smtp.example.org.")
)
VERBATIM = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class MailServerForm(ModelForm):
    host = forms.CharField(
        label=_("Mail server"),
        help_text=_("Your e-mail provider calls it the SMTP server, or the outgoing server."),
        max_length=253,
        validators=[host_name],
        widget=forms.TextInput({**VERBATIM, "placeholder": "smtp.example.org"}),
    )
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535, initial=587)
    username = forms.CharField(
        label=_("Username"),
        help_text=_("Often the whole e-mail address."),
        required=False,
        max_length=254,
        validators=[in_ascii],
        widget=forms.TextInput(VERBATIM),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("It is never shown again. Later, leave it empty to keep it."),
        required=False,
        max_length=500,
        strip=False,
        validators=[in_ascii],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = MailServer
        fields = ["sender", "host", "encryption", "port", "username", "password"]
        labels = {"sender": _("Send from this address"), "encryption": _("Encryption")}


class TestMailForm(forms.Form):
    to = forms.EmailField(label=_("Send a test to"), max_length=254)
