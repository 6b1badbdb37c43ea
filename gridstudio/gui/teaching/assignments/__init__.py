"""Homework in the window: handing it out, doing it, and marking it."""
