"""Builds the folder that runs Grid Studio with no Python installed: see docs/systems.md."""
