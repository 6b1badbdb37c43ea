"""A finite MDP in flat arrays, and its exact answers."""
