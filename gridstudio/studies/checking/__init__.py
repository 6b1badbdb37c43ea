"""Checking a user's table against the exact one."""
