"""A lesson as homework: a variant for each student, and the marking of what comes back."""
