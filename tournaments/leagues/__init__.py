"""Leagues, seasons, profiles and calendars. The core never imports this package."""
