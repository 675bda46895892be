"""Circuits: one ranking and one final for several leagues."""
