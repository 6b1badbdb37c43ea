"""How slow work reports on itself and is cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[float | None], None]
"""Takes the share done, 0 to 1, or None if unknown. It cancels by raising `Cancelled`.

While a user's own code is overdue it is called from another thread: see `core.watchdog`.
"""


class Cancelled(Exception):
    """The user no longer wants this work."""


def no_progress(share: float | None) -> None:
    """The default for callers who neither watch nor cancel."""


_current: ContextVar[Progress] = ContextVar("progress", default=no_progress)


@contextmanager
def cancellable(progress: Progress) -> Iterator[None]:
    """Within this block, on this thread, let `progress` cancel slow work that is not given it.

    Such work is a wait for the compiler, and building a large world's MDP.
    """
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


def stop_if_cancelled(share: float | None = None) -> None:
    """Raise if the `progress` given to `cancellable` does. It serves as a `Progress` too."""
    _current.get()(None)
