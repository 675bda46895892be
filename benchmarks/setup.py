"""Importing this sets Django up on a scratch data folder, as the tests do."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
