"""The pages of a league, its seasons and its players."""
