"""The windows for checking a table, experiments and the rice tool."""
