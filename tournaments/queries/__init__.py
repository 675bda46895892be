"""Reads for pages, the API and actions. The number of queries never depends on the number of players."""
