"""Who is entered, and who is who."""
