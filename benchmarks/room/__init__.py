"""A full room: every phone open while referees play a round. Run with `python -m benchmarks.room`."""
