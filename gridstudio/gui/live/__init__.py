"""Learning as it happens: the worker thread, and the parts of the window that show it."""
