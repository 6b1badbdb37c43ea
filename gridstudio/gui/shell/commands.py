"""Everything that the user can ask for, as rows of a table that menus and toolbars read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from gridstudio.gui.shell.shortcuts import on_this_system


class Alias(NamedTuple):
    """The title and the icon that a command has instead of its own, while `applies` says so."""

    applies: Callable[[], bool]
    title: str
    icon: str


@dataclass(frozen=True)
class Command:
    """One thing that the user can ask for. `title` and `tooltip` are already translated."""

    id: str  # such as "file.save"
    title: str
    tooltip: str
    shortcut: str
    run: Callable[[], object]
    icon: str = ""  # the name of a Material Design icon
    # Asked again whenever the state of the window may have changed.
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    alias: Alias | None = None
    occasional: bool = False  # if so, the toolbar has its button only while it is enabled

    def __post_init__(self) -> None:
        object.__setattr__(self, "shortcut", on_this_system(self.shortcut))
