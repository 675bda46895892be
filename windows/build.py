"""Builds dist/crazy-bullets-windows.zip: a Python for Windows, the service with its libraries, and a launcher."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from windows import licences

ROOT = Path(__file__).parent.parent
FILES = ROOT / "windows" / "files"
DOWNLOAD = ROOT / "dist" / "crazy-bullets-windows.zip"
PYTHON = "3.12"
MOST_BYTES = 100_000_000

# Windows unpacks a ZIP file slowly, one file at a time, so what the service never loads is left out.
UNUSED = [
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv")),
    *(f"DLLs/{name}" for name in ("_tkinter.pyd", "_test*.pyd", "_ctypes_test.pyd", "tcl*.dll", "tk*.dll")),
    *(f"Lib/site-packages/django/contrib/{name}" for name in ("admin/static", "admin/templates", "gis")),
    *(f"Lib/site-packages/{name}" for name in ("bin", "*.dist-info/direct_url.json", "numpy/_core/include")),
    *(f"Lib/site-packages/**/{name}" for name in ("tests", "*.po", "*.pyi", "*.lib", "*.map")),
    "**/__pycache__",
]
LANGUAGES = ("en", "el")


def main() -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, which fetches a Python for Windows from conda-forge.")
    with TemporaryDirectory() as scratch:
        conda, folder = Path(scratch) / "conda", Path(scratch) / "download"
        program = folder / "program"
        fetch_python(conda)
        copy_python(conda, program)
        install_service(program / "Lib" / "site-packages")
        licences.copy_all(conda, program / "Lib" / "site-packages", folder / "Licences")
        prune(program)
        add_launcher(folder)
        pack(folder, Path(scratch) / DOWNLOAD.name)
        DOWNLOAD.parent.mkdir(exist_ok=True)
        shutil.move(Path(scratch) / DOWNLOAD.name, DOWNLOAD)
    print(f"{DOWNLOAD.relative_to(ROOT)} is {DOWNLOAD.stat().st_size / 1e6:.0f} MB.")


def fetch_python(conda: Path) -> None:
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "--yes", "--quiet", "-p", conda, *source, f"python={PYTHON}"], check=True)


def copy_python(conda: Path, program: Path) -> None:
    """Copy what Python needs to run. Its libraries go beside its modules, where Windows finds them with no PATH."""
    shutil.copytree(conda / "Lib", program / "Lib", ignore=shutil.ignore_patterns("site-packages"))
    shutil.copytree(conda / "DLLs", program / "DLLs")
    for file in [conda / "python.exe", *conda.glob("*.dll")]:
        shutil.copy(file, program)
    for file in (conda / "Library" / "bin").glob("*.dll"):
        if not (program / file.name).exists():
            shutil.copy(file, program / "DLLs")


def install_service(site_packages: Path) -> None:
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON, "--target", str(site_packages)]
    wanted = ["--no-deps", "--reinstall-package", "crazy-bullets", "--requirement", "requirements.txt", "."]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, *wanted], cwd=ROOT, check=True)


def prune(program: Path) -> None:
    catalogues = program.glob("Lib/site-packages/**/locale/*/LC_MESSAGES")
    other_languages = [folder for folder in catalogues if folder.parent.name not in LANGUAGES]
    for path in [*other_languages, *(path for pattern in UNUSED for path in program.glob(pattern))]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def add_launcher(folder: Path) -> None:
    shutil.copy(ROOT / "windows" / "start.py", folder / "program")
    for file in FILES.iterdir():
        # A command file goes wrong with any line endings but those of Windows.
        (folder / file.name).write_text(file.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")


def pack(folder: Path, target: Path) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(folder))
    if target.stat().st_size > MOST_BYTES:
        sys.exit(f"The download has grown past {MOST_BYTES / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
