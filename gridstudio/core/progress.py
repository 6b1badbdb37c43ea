"""How slow work reports on itself and is cancelled."""

from collections.abc import Callable

Progress = Callable[[float | None], None]
"""Takes the share done, 0 to 1, or None if unknown. It cancels by raising `Cancelled`.

While a user's own code is overdue it is called from another thread: see `core.watchdog`.
"""


class Cancelled(Exception):
    """The user no longer wants this work."""


def no_progress(share: float | None) -> None:
    """The default for callers who neither watch nor cancel."""
