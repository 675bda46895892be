"""Every write to an online table."""
