"""Writing an update out, by running its code again on numbers that remember their names."""
