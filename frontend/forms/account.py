from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import SingleLineField
from tournaments.models import User


def password_field(label: Any, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        required=required,
        max_length=200,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


def email_field() -> forms.EmailField:
    hint = _("Optional. It lets you reset a forgotten password.")
    return forms.EmailField(label=_("E-mail"), help_text=hint, max_length=254, required=False)


class SetupForm(forms.Form):
    username = forms.CharField(
        label=_("Username"),
        max_length=150,
        validators=[UnicodeUsernameValidator(message=_("Use letters and digits, with no spaces."))],
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}),
    )
    password = password_field(_("Password"))


class SignInForm(AuthenticationForm):
    def get_invalid_login_error(self) -> forms.ValidationError:
        """Tell a suspended organiser so, if they know their password. They would otherwise think it wrong."""
        user = User.objects.filter(username=self.cleaned_data["username"], is_suspended=True).first()
        if user and user.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(_("An administrator has suspended this account."))
        return super().get_invalid_login_error()


class RegistrationForm(SetupForm):
    email = email_field()


class CurrentPasswordForm(forms.Form):
    """Asks for the password again, since somebody else may be at a browser that was left signed in."""

    current = forms.CharField(
        label=_("Your current password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, data: Any, user: User, files: Any = None) -> None:
        super().__init__(data, files or None, initial={"email": user.email})
        self.user = user

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your password."))


class AccountForm(CurrentPasswordForm):
    email = email_field()
    password = password_field(_("New password, if you want one"), required=False)
    field_order = ["email", "password", "current"]


class CloseAccountForm(CurrentPasswordForm):
    erase_records = forms.BooleanField(label=_("Also erase my name from these records, for good"), required=False)
    field_order = ["erase_records", "current"]

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, user)
        if not user.records.exists():
            del self.fields["erase_records"]


class TokenForm(forms.Form):
    name = SingleLineField(label=_("What it is for"), help_text=_("For example: the club's website."), max_length=60)
    access = forms.ChoiceField(
        label=_("Access"),
        help_text=_("Both see what you see, also names and e-mail addresses. Full access can change and delete too."),
        choices=[("read", _("Read-only")), ("full", _("Full access"))],
        initial="read",
        widget=forms.RadioSelect,
    )


class RevokeTokenForm(forms.Form):
    digest = forms.CharField(max_length=64)


class ForgottenForm(forms.Form):
    who = forms.CharField(
        label=_("Username or e-mail"), max_length=254, widget=forms.TextInput({"autocapitalize": "none"})
    )


class NewPasswordForm(forms.Form):
    password = password_field(_("New password"))


class JoinForm(forms.Form):
    name = SingleLineField(
        label=_("Your name"),
        help_text=_("The organiser sees it beside the results that you send."),
        max_length=40,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )
