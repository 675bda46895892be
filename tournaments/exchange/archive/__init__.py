"""A whole tournament as a JSON file. docs/export.md is the reference."""

from tournaments.exchange.archive.exporting import export_tournament
from tournaments.exchange.archive.importing import import_tournament
from tournaments.exchange.archive.schema import MAX_BYTES

__all__ = ["MAX_BYTES", "export_tournament", "import_tournament"]
