"""Breakpoints, explanations, stepping and driving by hand."""
