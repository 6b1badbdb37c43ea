"""Exports, recipes, logs, saved runs and projects."""
