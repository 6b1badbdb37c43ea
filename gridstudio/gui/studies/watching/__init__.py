"""The window that watches a user's program, and the dialog that says how to open it."""
