"""Copies the licences of everything in the download into one folder, with a list of what is there."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

INTRODUCTION = "Crazy Bullets comes with this software and typeface. Each has a folder here with its own licence.\n"
LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
NOT_SHIPPED = ("ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "wheel")  # conda-forge adds these.


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    files: list[Path]


def copy_all(conda: Path, site_packages: Path, folder: Path) -> None:
    typeface = Component("roboto-slab", "", [site_packages / "frontend" / "static" / "fonts" / "LICENSE"])
    components = sorted([*_python_and_its_parts(conda), *_libraries(site_packages), typeface], key=lambda c: c.name)
    for component in components:
        _copy(component, folder / component.name)
    lines = [INTRODUCTION, *(f"{component.name} {component.version}" for component in components)]
    (folder / "List.txt").write_text("\n".join(lines), encoding="utf-8", newline="\r\n")


def _python_and_its_parts(conda: Path) -> Iterator[Component]:
    for record in (conda / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        files = list((Path(package["extracted_package_dir"]) / "info" / "licenses").rglob("*"))
        if files and package["name"] not in NOT_SHIPPED:  # SQLite has none, being in the public domain.
            yield Component(package["name"], package["version"], files)


def _libraries(site_packages: Path) -> Iterator[Component]:
    for library in distributions(path=[str(site_packages)]):
        if library.name != "crazy-bullets":
            licences = [file for file in library.files or [] if LICENCE_FILE.search(str(file))]
            # A library with no such file names its licence and its author in its metadata.
            metadata = [file for file in library.files or [] if file.name == "METADATA"]
            files = [site_packages / file for file in licences or metadata]
            yield Component(library.name.lower().replace("_", "-"), library.version, files)


def _copy(component: Component, folder: Path) -> None:
    """Copy a component's files. They are numbered, as several can have one name."""
    files = sorted(file for file in component.files if file.is_file())
    folder.mkdir(parents=True)
    for number, file in enumerate(files, 1):
        shutil.copy(file, folder / f"{number}-{file.name}{'' if file.suffix else '.txt'}")
