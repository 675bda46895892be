import re
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages
from django.core.management.utils import popen_wrapper

LOCALE = Path("frontend/locale")
LANGUAGE = "el"
SOURCES = {"django": ["config", "frontend", "gameplay", "tournaments"], "djangojs": ["frontend/static"]}
# These options make a catalogue change only where a string does.
STEADY = {"no_location": True, "no_wrap": True, "no_obsolete": True}


class Command(BaseCommand):
    help = "Adds the source's new strings to the Greek .po files, and compiles them. Run it in the checkout's root."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not LOCALE.is_dir():
            raise CommandError("Run this in the root of a checkout.")
        makemessages.check_programs("msgfmt")
        for domain in SOURCES:
            call_command(Extraction(), domain=domain, locale=[LANGUAGE], verbosity=0, **STEADY)
            catalogue = LOCALE / LANGUAGE / "LC_MESSAGES" / f"{domain}.po"
            remove_date(catalogue)
            self.stdout.write(f"{catalogue}: {compile_catalogue(catalogue)}")


class Extraction(makemessages.Command):
    """Reads only our packages, and puts the strings of all of them into one catalogue."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
    domain: str

    def find_files(self, root: str) -> list[makemessages.TranslatableFile]:
        locale = str(LOCALE.resolve())
        self.locale_paths = [locale]
        paths = sorted(path for folder in SOURCES[self.domain] for path in Path(folder).rglob("*"))
        return [
            makemessages.TranslatableFile(str(path.parent), path.name, locale)
            for path in paths
            if path.suffix in self.extensions
        ]


def remove_date(catalogue: Path) -> None:
    """Remove the catalogue's creation date, which would otherwise change the file on every run."""
    catalogue.write_bytes(re.sub(rb'(?m)^"POT-Creation-Date: .*\n', b"", catalogue.read_bytes()))


def compile_catalogue(catalogue: Path) -> str:
    """Write the .mo file, and return the counts of translated and untranslated strings."""
    compiled = catalogue.with_suffix(".mo")
    # The tests check placeholders: --check-format refuses a singular that has one which its plural lacks.
    _, report, status = popen_wrapper(["msgfmt", "--statistics", "-o", str(compiled), str(catalogue)])
    if status:
        raise CommandError(report)
    return report.strip()
