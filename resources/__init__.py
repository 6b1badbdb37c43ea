"""Data that ships with Grid Studio: presets, lessons and translations."""
