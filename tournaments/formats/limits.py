"""Limits on players and their details, which models, forms and file readers share."""

MAX_PLAYERS = 5000


MAX_LENGTH = {"name": 80, "email": 254, "club": 80, "alias": 80}
