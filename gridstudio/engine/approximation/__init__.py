"""Estimates that come from features or a network, in place of a table."""
