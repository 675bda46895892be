"""A new webhook."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from frontend.forms.mail import VERBATIM
from tournaments.models.people import current_language
from tournaments.models.webhooks import MAX_URL


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook address"),
        help_text=_("In Discord, copy it from the channel's settings, under Integrations."),
        max_length=MAX_URL,
        widget=forms.URLInput({**VERBATIM, "placeholder": "https://"}),
    )
    language = forms.ChoiceField(
        label=_("Language of the posts in Discord"), choices=settings.LANGUAGES, initial=current_language
    )
    allow_private = forms.BooleanField(label=_("Send although the event is private"))

    def __init__(self, data: Any, *, private: bool) -> None:
        super().__init__(data)
        if not private:
            del self.fields["allow_private"]
