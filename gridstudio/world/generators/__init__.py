"""Seeded random worlds."""
