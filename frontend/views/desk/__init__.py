"""The organiser's pages for one tournament."""
