"""Maps, pictures, tables and environments that other programs made."""
