"""The window in which experiments are set up, watched and exported."""
