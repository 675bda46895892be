"""Limits on players and their details, which models, forms and file readers share."""

MAX_PLAYERS = 5000
MAX_CATEGORIES = 50
MAX_CATEGORY_LENGTH = 40
MAX_TEAM_WORD = 30

MAX_LENGTH = {"name": 80, "email": 254, "club": 80, "alias": 80}
