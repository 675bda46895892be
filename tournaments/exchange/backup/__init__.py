"""The whole installation in one file, from either database to either. See docs/backups.md."""
