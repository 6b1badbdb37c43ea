"""Users' own V and Q tables and policies."""
