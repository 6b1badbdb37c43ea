"""Runs that learn on a thread of their own while a window shows them. Nothing here needs Qt."""
