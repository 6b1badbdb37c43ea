"""Writing a lesson in the window."""
