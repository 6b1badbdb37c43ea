"""State and code that several algorithms share."""
