"""Learners of the greedy policy, while they follow another."""
