"""Wine, in a prefix of its own, with the gaps of Wine 8 mended there and not in the download."""

import os
import subprocess
from contextlib import ExitStack
from threading import Thread
from zipfile import ZipFile

from windows.build import DOWNLOAD

LAUNCHER, PASSWORD_LAUNCHER = "Start Crazy Bullets.cmd", "Forgot my password.cmd"
# Libraries written in Rust ask this DLL for random bytes.
PRIMITIVES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Window(subprocess.Popen):
    """A program and what it has printed. Python under Wine can print to a pipe, but not to a file."""

    def __init__(self, command, **options):
        super().__init__(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        self.text = ""
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.stdout:
            self.text += line.decode(errors="replace")
            print(line.decode(errors="replace"), end="")  # pytest shows it if the test fails.


class Wine(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.drive, self.opened_file = folder / "prefix" / "drive_c", folder / "opened.txt"
        self.env = {
            **{"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "TZ": "Europe/Athens"},
            **{"USER": "Ελένη", "WINEPREFIX": str(folder / "prefix"), "WINEDEBUG": "-all"},
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=d",  # Wine's own C runtime lacks `crealf`.
        }
        self.callback(self.close_windows)
        self._run("wine", "winecfg", "-v", "win10")
        (folder / "primitives.def").write_text(PRIMITIVES)
        dll = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        self._run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", dll, folder / "primitives.def")
        self._install_browser(folder / "browser")

    def _install_browser(self, script):
        """Make the default browser a script that notes each address, for the test's own browser to open."""
        self.opened_file.touch()
        script.write_text(f'#!/bin/sh\necho "$1" >> "{self.opened_file}"\n')
        script.chmod(0o755)
        self._run("wine", "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", script, "/f")

    def opened(self):
        return self.opened_file.read_text().split()

    def unpack(self, name):
        with ZipFile(DOWNLOAD) as download:
            download.extractall(folder := self.drive / name)
        (folder / "program" / "DLLs" / "_wmi.pyd").unlink()  # It calls a function that Wine lacks.
        return folder

    def double_click(self, folder, *arguments, launcher=LAUNCHER):
        return Window(["wine", "cmd", "/c", launcher, *arguments], env=self.env, cwd=folder)

    def close_windows(self):
        """End this prefix's programs with no warning, as closing a window does."""
        subprocess.run(["wineserver", "--kill"], env=self.env)
        self._run("wineserver", "--wait")

    def _run(self, *command):
        subprocess.run(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
