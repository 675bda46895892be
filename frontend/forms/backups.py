from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from tournaments.exchange.backup.in_service import MAX_BYTES
from tournaments.models import User

TOO_LARGE = _("A backup can be at most %s MB.")


class PasswordAgainForm(forms.Form):
    """Asks for the password again, because a laptop at the desk is often left signed in."""

    current = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, data: Any, files: Any, user: User) -> None:
        super().__init__(data, files if data is not None else None)
        self.user = user

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your password."))


class BackupFileForm(PasswordAgainForm):
    file = forms.FileField(label=_("The backup file"))
    field_order = ["file", "current"]

    def __init__(self, data: Any, files: Any, user: User) -> None:
        super().__init__(data, files, user)
        self.too_large = TOO_LARGE % (MAX_BYTES // 2**20)
        self.fields["file"].widget.attrs |= {"data-most-bytes": MAX_BYTES, "data-too-large": self.too_large}

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(self.too_large)
        return file
