from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from frontend.forms.account import CurrentPasswordForm
from tournaments.exchange.backup.in_service import MAX_BYTES
from tournaments.models import User

TOO_LARGE = _("A backup can be at most %s MB.")


class BackupFileForm(CurrentPasswordForm):
    file = forms.FileField(label=_("The backup file"))
    field_order = ["file", "current"]

    def __init__(self, data: Any, user: User, files: Any = None) -> None:
        super().__init__(data, user, files)
        self.too_large = TOO_LARGE % (MAX_BYTES // 2**20)
        self.fields["file"].widget.attrs |= {"data-most-bytes": MAX_BYTES, "data-too-large": self.too_large}

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(self.too_large)
        return file
