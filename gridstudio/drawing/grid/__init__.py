"""Pictures of a painted world."""
