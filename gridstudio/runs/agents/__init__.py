"""Users' own code: loading it, and running their agent classes."""
