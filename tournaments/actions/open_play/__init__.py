"""The writes of open play: the queue, seating from it, and the tables that staff change."""
