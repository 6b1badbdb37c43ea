"""Reading and writing: worlds, maps, tables and runs."""
