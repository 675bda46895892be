"""The command that starts the bare ASGI application, which two benchmarks use as their baseline."""

import sys
from pathlib import Path

BARE = (sys.executable, str(Path(__file__).with_name("sockets_bare.py")))
