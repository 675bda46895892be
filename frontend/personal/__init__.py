"""A player's own page. Each is different, so the server pushes its regions instead of having a room fetch them."""
