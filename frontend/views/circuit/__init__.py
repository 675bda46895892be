"""A circuit's pages."""
