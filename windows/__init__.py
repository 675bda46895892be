"""Builds the download for Windows, on Linux. See docs/windows.md."""
