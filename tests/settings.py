"""The product's settings on a scratch data folder. DATABASE_URL is honoured; tasks run at once."""

import atexit
import os
import shutil
import tempfile

os.environ["CRAZY_BULLETS_DATA"] = tempfile.mkdtemp(prefix="crazy-bullets-tests-")
atexit.register(shutil.rmtree, os.environ["CRAZY_BULLETS_DATA"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import CACHES, database

database["CONN_MAX_AGE"] = 0  # The tests' own threads come and go.
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
SEVERAL_PROCESSES = False
CELERY_BROKER_URL = "memory://localhost/"
CHANNEL_LAYERS = {"default": {"BACKEND": "config.embedded.ThreadSafeLayer"}}
CACHES["default"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
