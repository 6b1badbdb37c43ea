"""Painters, shared by the screen and by exported pictures."""

from gridstudio.core.windows_icu import load_windows_icu

load_windows_icu()
