"""The pages on which an administrator looks after the whole installation."""
