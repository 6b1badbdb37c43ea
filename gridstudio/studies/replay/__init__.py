"""Replaying a user's log, and finding its first wrong update."""
