"""An algorithm at work on a world: runs, their history, and experiments."""
