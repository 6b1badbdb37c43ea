"""Worlds as users draw them, and how they compile to an MDP."""
