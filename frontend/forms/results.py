import io
import re

from django import forms
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import APIException

from frontend.forms.fields import SingleLineField, UploadField
from gameplay.files import decode
from tournaments.actions.results.corrections import CHOICES
from tournaments.actions.results.results import Submission
from tournaments.api.games import AppendRequestSerializer
from tournaments.api.parsers import ShallowJSONParser

QUEUE_FORMAT = 1


class AnnouncementForm(forms.Form):
    announcement = SingleLineField(max_length=300, required=False)


class ReportForm(forms.Form):
    report = forms.CharField(max_length=40)


class EntryForm(forms.Form):
    entry = forms.CharField(max_length=40)


class UseForm(forms.Form):
    dependents = forms.ChoiceField(choices=[(choice, choice) for choice in CHOICES], required=False)


class TablesForm(forms.Form):
    tables = forms.CharField(max_length=200, required=False)

    def clean_tables(self) -> list[int]:
        """Parse table numbers and ranges such as "1-3, 7"."""
        text = re.sub(r"\s*[-–]\s*", "-", self.cleaned_data["tables"])
        spans = [re.fullmatch(r"([1-9]\d{0,2})(?:-([1-9]\d{0,2}))?", word) for word in text.replace(",", " ").split()]
        if not all(spans):
            raise forms.ValidationError(_("Write the tables' numbers like this: 1-3, 7"))
        ends = (sorted((int(span[1]), int(span[2] or span[1]))) for span in spans if span)
        return [table for first, last in ends for table in range(first, last + 1)]


class LogForm(forms.Form):
    log = UploadField(decode)


class QueueForm(forms.Form):
    queue = forms.FileField(error_messages={"required": _("Choose the file that the phone saved.")})

    def clean_queue(self) -> dict[str, list[Submission]]:
        """Parse the file into submissions by game.

        Each command is read as the API reads it, so that the phone's own upload is recognised as the same.
        """
        by_game: dict[str, list[Submission]] = {}
        try:
            saved = ShallowJSONParser().parse(io.BytesIO(self.cleaned_data["queue"].read()))
            if saved["format"] != QUEUE_FORMAT:
                raise forms.ValidationError(_("This file comes from a newer version of the service."))
            for queued in saved["parcels"]:
                command = AppendRequestSerializer(data=queued["command"])
                command.is_valid(raise_exception=True)
                fields = {name: value for name, value in command.validated_data.items() if name != "dry_run"}
                by_game.setdefault(re.sub(r"\W", "", queued["game"]), []).append(Submission(**fields))
        except (APIException, KeyError, TypeError):
            raise forms.ValidationError(
                _("This is not a file that the referee's page saved, or it was edited.")
            ) from None
        return by_game
