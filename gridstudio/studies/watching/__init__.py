"""Watching a user's own program: its steps, its table, and whether its updates are right."""
