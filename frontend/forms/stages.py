"""Forms for creating a tournament and choosing the format of its stages."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import ModelForm, SingleLineField
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.formats.presets import PresetCriteria
from tournaments.formats.registry import FORMATS
from tournaments.formats.spec import OPTIONS
from tournaments.formats.stages import DEPENDENT_RULES, changeable_once_begun
from tournaments.models import Stage, Visibility
from tournaments.models.validators import MAX_ROUNDS

PRESET_WORDS = {
    "swiss": (_("Swiss"), _("Everybody plays every round, against players on similar points.")),
    "championship": (_("Championship"), _("Swiss rounds, then a knock-out among the best.")),
    "mixer": (_("Mixer"), _("Everybody plays every round, and meets as many people as possible.")),
    "school": (
        _("School championship"),
        _("Swiss rounds, with a table of classes and diplomas. Surnames are hidden, and no child needs a phone."),
    ),
    "round_robin": (_("Round robin"), _("Everybody meets everybody. A large field plays in groups, then a knock-out.")),
    "knockout": (_("Knock-out"), _("The best of each table go on, and the rest are out.")),
    "double_elimination": (_("Double elimination"), _("A knock-out with a second chance.")),
    "open_play": (_("Open play"), _("People come and go, and are seated whenever a table is free.")),
}

# For each format, the fields that `stage-form.js` hides.
UNUSED_OPTIONS = {name: sorted(OPTIONS - spec.options) for name, spec in FORMATS.items()}


def table_size_field() -> forms.TypedChoiceField:
    sizes = {4: "4", 3: "3", 2: "2"}
    return forms.TypedChoiceField(label=_("Players at a table"), choices=sizes, coerce=int, widget=forms.RadioSelect)


class NewForm(forms.Form):
    USUAL = {"players": 20, "minutes": 60, "table_size": 4}

    name = SingleLineField(label=_("Name"), max_length=120, widget=forms.TextInput({"autofocus": True}))
    players = forms.IntegerField(label=_("Players, roughly"), min_value=2, max_value=MAX_PLAYERS)
    minutes = forms.IntegerField(label=_("Minutes to play"), min_value=1, max_value=10_000)
    tables_in_room = forms.IntegerField(
        label=_("Tables in the room"),
        help_text=_("Empty if there are enough."),
        min_value=1,
        max_value=MAX_PLAYERS,
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), help_text=_("Empty to fit the time."), min_value=1, max_value=MAX_ROUNDS, required=False
    )
    table_size = table_size_field()

    visibility = forms.ChoiceField(
        label=_("Who can see it"),
        help_text=_("A public tournament is listed on the home page, and search engines may show its players' names."),
        choices=Visibility.choices,
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(self, data: Any, *, in_league: bool) -> None:
        super().__init__(data)
        if in_league:
            del self.fields["visibility"]

    def criteria(self) -> PresetCriteria:
        """Return the criteria for presets, using the usual value for any field that is not valid yet."""
        self.is_valid()
        figures: dict[str, Any] = {**self.USUAL, **self.cleaned_data}
        return PresetCriteria(**{name: value for name, value in figures.items() if name not in ("name", "visibility")})


class RoundsForm(forms.Form):
    rounds = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS)


class StageForm(ModelForm):
    table_size = table_size_field()

    class Meta:
        model = Stage
        fields = [
            "format",
            "players",
            "table_size",
            "rounds",
            "minutes",
            "best_games",
            "patience_seconds",
            "advance",
            "groups",
            "games",
            "seeding",
            "third_place",
            "reset",
            "online",
        ]
        widgets = {"format": forms.Select({"data-unused-options": json.dumps(UNUSED_OPTIONS)})}
        labels = {
            "format": _("Format"),
            "players": _("Players who qualify"),
            "rounds": _("Rounds"),
            "minutes": _("Minutes to play"),
            "best_games": _("Best games that count"),
            "patience_seconds": _("Seconds that a free table waits for fresh opponents"),
            "advance": _("Players who go on from each table"),
            "groups": _("Groups"),
            "games": _("Games in a match"),
            "seeding": _("Seeding"),
            "third_place": _("A game for the places behind the finalists (third place, at tables of 2)"),
            "reset": _("Replay a final of two if the lower bracket's player wins it"),
            "online": _("Play in the browser, from the players' personal links"),
        }
        help_texts = {
            "players": _("The best of the stage before. Empty for everybody."),
            "best_games": _("Empty to rank by the average, from three games on."),
            "patience_seconds": _("With 0, the same people tend to stay together."),
            "advance": _("At most half of the table."),
            "games": _("Best of that many at a table of 2; summed points at a larger one."),
        }

    def __init__(
        self, data: Any, stage: Stage, *, begun: bool = False, rated: bool = True, prefix: str | None = None
    ) -> None:
        super().__init__(data, initial=vars(stage), prefix=prefix)
        offered = {Stage.Seeding.STANDINGS: stage.number > 1, Stage.Seeding.RATING: rated}
        seedings = [(seeding.value, seeding.label) for seeding in Stage.Seeding if offered.get(seeding, True)]
        self.fields["seeding"] = forms.ChoiceField(label=_("Seeding"), choices=seedings)
        if stage.number == 1:
            del self.fields["players"]
        if begun:
            self.fields = {name: self.fields[name] for name in changeable_once_begun(stage.rules)}

    def rules(self) -> dict[str, Any]:
        """Return the rules to save.

        After a change of format or table size, an untouched rule that depends on them is left out.
        """
        changed = set(self.changed_data)
        outdated = DEPENDENT_RULES - changed if changed & {"format", "table_size"} else set()
        return {name: value for name, value in self.cleaned_data.items() if name not in outdated}
