"""Creating and configuring a tournament, and its referees."""
