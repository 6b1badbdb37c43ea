"""The panel of lessons and exercises."""
