"""Draws, brackets and standings as pure functions: no Django, no clock, no global randomness."""
