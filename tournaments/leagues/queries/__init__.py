"""Season tables and profiles."""
