"""A whole tournament as a JSON file. docs/export.md is the reference."""

from tournaments.archive.exporting import export_tournament
from tournaments.archive.importing import import_tournament
from tournaments.archive.schema import MAX_BYTES

__all__ = ["MAX_BYTES", "export_tournament", "import_tournament"]
