"""Learners that build a model from what they see."""
