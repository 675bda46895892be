"""Looking after the whole installation: its organisers, its mail and its log."""
