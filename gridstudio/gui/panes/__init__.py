"""The live panes of the window."""
