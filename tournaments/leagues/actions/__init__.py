"""Every write to a league or a season."""
