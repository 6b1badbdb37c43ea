"""Opening and saving worlds, so that no work is ever lost."""
