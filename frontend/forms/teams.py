"""Forms and fields for teams and categories."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import ModelForm, SingleLineField
from tournaments.formats.limits import MAX_CATEGORY_LENGTH
from tournaments.formats.names import tidy
from tournaments.models import Tournament
from tournaments.models.settings import labels_of
from tournaments.queries.teams import club_heading


class NamesField(forms.CharField):
    """A list of names, typed with commas between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [name for name in map(tidy, re.split("[,;]", super().clean(value))) if name]


class TeamsForm(ModelForm):
    categories = NamesField(
        label=_("Categories"),
        help_text=_("Such as “6-8, 9-10, 11+”. Whoever has an age as their category moves to its range, for good."),
        required=False,
    )

    class Meta:
        model = Tournament
        fields = ["teams", "team_word", "team_best", "categories", "categories_apart"]
        field_classes = {"team_word": SingleLineField}
        labels = {
            **labels_of(fields),
            "teams": _("Treat clubs as teams, and rank them too"),
            "categories_apart": _("Draw each category apart, in Swiss and mixer rounds"),
        }
        help_texts = {
            "team_word": _("Such as Class, House or Family."),
            "team_best": _("A team scores the sum of that many of its best. Empty for the mean of all its players."),
            "categories_apart": _("Somebody who is alone in a category plays with the one next to it."),
        }


class CategoryInput(forms.TextInput):
    """A text box that suggests the categories that exist."""

    template_name = "forms/suggesting-input.html"

    def __init__(self, names: list[str]) -> None:
        super().__init__({"list": "categories", "autocomplete": "off"})
        self.names = names

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return {**super().get_context(name, value, attrs), "suggestions": self.names}


def add_team_fields(form: forms.Form, tournament: Tournament, in_use: list[str]) -> None:
    """Give the desk's form for a player the organiser's word for a club, and a category where there can be one."""
    form.fields["club"].label = club_heading(tournament)
    if in_use or tournament.categories or tournament.teams or tournament.categories_apart:
        widget = CategoryInput(list(dict.fromkeys([*tournament.categories, *in_use])))
        form.fields["category"] = SingleLineField(
            label=_("Category"), max_length=MAX_CATEGORY_LENGTH, required=False, widget=widget
        )
        form.order_fields(["name", "club", "category"])


class CategoryChoiceForm(forms.Form):
    """Asks somebody who signs up for their category, if the organiser has listed any."""

    def __init__(self, data: Any, names: list[str], auto_id: str = "id_%s") -> None:
        super().__init__(data, auto_id=auto_id)
        if names:
            choices = [("", "–"), *zip(names, names, strict=True)]
            self.fields["category"] = forms.ChoiceField(label=_("Category"), choices=choices)
