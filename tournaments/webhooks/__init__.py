"""Telling other programs, and Discord, what happens in a tournament or a league."""
