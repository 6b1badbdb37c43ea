"""Pictures of a table MDP."""
