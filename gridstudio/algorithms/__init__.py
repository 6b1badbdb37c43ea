"""Planners and learners. They see only an MDP."""
