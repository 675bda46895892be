"""Limits on players, their details and the clock, which models, forms and file readers share."""

MAX_PLAYERS = 5000
MAX_CLOCK_MINUTES = 600
MAX_CATEGORIES = 50
MAX_CATEGORY_LENGTH = 40
MAX_TEAM_WORD = 30

MAX_LENGTH = {"name": 80, "email": 254, "club": 80, "alias": 80}
