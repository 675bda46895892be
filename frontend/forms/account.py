from django import forms
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import Text


class SetupForm(forms.Form):
    username = forms.CharField(
        label=_("Username"),
        max_length=150,
        validators=[UnicodeUsernameValidator(message=_("Use letters and digits, with no spaces."))],
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        max_length=200,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class JoinForm(forms.Form):
    name = Text(
        label=_("Your name"),
        help_text=_("The organiser sees it beside the results that you send."),
        max_length=40,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )
