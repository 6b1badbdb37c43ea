"""Checking a user's table in the window."""
