"""Lessons and exercises: what is asked, and how the engine answers it."""
