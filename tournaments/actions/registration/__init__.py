"""Entering and checking in players, and maintaining their records."""
