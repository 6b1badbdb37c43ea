"""The window."""

from gridstudio.core.windows_icu import load_windows_icu

load_windows_icu()
