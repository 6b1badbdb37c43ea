"""Shortcuts are written for Windows and Linux. This gives a Mac its own where they will not do."""

import sys

# Qt's Ctrl is a Mac's Command key, and its Meta the Control key.
_ON_A_MAC = {
    "Ctrl+M": "Ctrl+Shift+Return",  # it minimises the window
    "F11": "Ctrl+Shift+F",  # it shows the desktop
    "F9": "Ctrl+Meta+S",  # as for any side bar there
    # The key marked "delete" is Qt's Backspace, and there is no Insert.
    "Del": "Backspace",
    "Ctrl+Del": "Ctrl+Backspace",
    "Ins": "Ctrl+Return",
}
REPLACEMENTS = {"darwin": _ON_A_MAC}
SYSTEM = sys.platform


def on_this_system(keys: str) -> str:
    """The keys that stand for these on the system that we run on."""
    return REPLACEMENTS.get(SYSTEM, {}).get(keys, keys)
