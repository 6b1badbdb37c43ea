"""Learners of a given policy's values."""
