"""Learners that improve the very policy that they follow."""
