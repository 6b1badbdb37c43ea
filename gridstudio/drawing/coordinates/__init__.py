"""Pictures of a table MDP whose states have coordinates, or that is a bandit."""
