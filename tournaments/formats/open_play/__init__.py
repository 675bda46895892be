"""Open play: no rounds, but a queue from which a table is seated whenever one is free."""
