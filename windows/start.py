"""What the launcher runs on Windows: `crazy-bullets serve --open`, or else the command that it was given."""

import ctypes
import sys

from config.cli import main

STANDARD_INPUT = -10
QUICK_EDIT, EXTENDED_FLAGS = 0x40, 0x80


def ignore_clicks() -> None:
    """Stop a click in the window from selecting text. Windows would hold up the service until the selection ended."""
    if sys.platform == "win32":
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(STANDARD_INPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~QUICK_EDIT | EXTENDED_FLAGS)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.argv += ["serve", "--open"]
    if sys.argv[1] == "serve":
        ignore_clicks()
    main()
