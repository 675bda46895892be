"""Forms for importing a list of players, and for saying what its columns hold."""

from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import UploadField
from tournaments.exchange.roster import Row, Table, columns_of, pasted_table
from tournaments.exchange.spreadsheets import file_table

COLUMN_KINDS = {
    "": _("Not used"),
    "name": _("Name"),
    "first": _("First name"),
    "last": _("Surname"),
    "email": _("E-mail"),
    "club": _("Club, class or team"),
    "grade": _("School year"),
    "category": _("Category or age"),
    "alias": _("Alias"),
    "status": _("Coming or cancelled"),
}


class ImportForm(forms.Form):
    file = UploadField(
        file_table,
        ".csv,.tsv,.txt,.xlsx",
        label=_("A spreadsheet"),
        help_text=_("XLSX, CSV or TSV, up to 2 MB. It needs names; clubs, classes and e-mail addresses are read too."),
        required=False,
    )
    roster = forms.CharField(
        label=_("Or paste the names"), strip=False, required=False, widget=forms.Textarea({"rows": 6})
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("roster", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Give either text or a file."))
        return {} if self.errors else {"table": file or pasted_table(text)}


class ColumnsForm(forms.Form):
    """Asks what each column that is not empty holds.

    It carries the list itself, so nothing is stored until the import is confirmed.
    """

    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data, label_suffix="")
        self.table, self.columns = table, columns_of(table)
        for index, column in enumerate(self.columns):
            if column.examples:
                self.fields[f"column{index}"] = forms.ChoiceField(
                    label=column.heading or gettext("Column %s") % (index + 1),
                    help_text=" · ".join(column.examples),
                    choices=list(COLUMN_KINDS.items()),
                    initial=column.kind,
                    required=False,
                )

    def kinds(self) -> list[str] | None:
        """Return the kind that the organiser chose for each column, or None if they have not been asked yet."""
        if not self.is_valid():
            return None
        return [self.cleaned_data.get(f"column{index}", "") for index in range(len(self.columns))]

    def signed_table(self) -> str:
        rows = [astuple(row) for row in self.table.rows]
        return signing.dumps([rows, self.table.by_line], salt="table", compress=True)


def unsigned_table(text: str) -> Table:
    rows, by_line = signing.loads(text, salt="table")
    return Table([Row(*row) for row in rows], by_line)
