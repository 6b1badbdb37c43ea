"""The drawing tools, one to a file."""
