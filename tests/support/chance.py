"""Making what the product leaves to chance repeatable."""

import os
from contextlib import contextmanager
from random import Random
from unittest.mock import patch


@contextmanager
def seeded(name):
    """Ids, lots and the seeds of draws depend only on this name, and on SEED if it is set."""
    random = Random(name + os.environ.get("SEED", ""))
    with (
        patch("gameplay.ids.choice", random.choice),
        patch("secrets.randbits", random.getrandbits),
        patch("secrets.randbelow", random.randrange),
    ):
        yield
