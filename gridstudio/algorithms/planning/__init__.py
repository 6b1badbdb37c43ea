"""Algorithms that are given the model."""
