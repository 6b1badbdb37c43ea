"""Painters, shared by the screen and by exported pictures."""
