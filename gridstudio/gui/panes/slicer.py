"""Which slice the panes show of states that have more than two coordinates."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from gridstudio.core.arrays import Ints
from gridstudio.drawing.coordinates.slices import Slice, Slices
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.pane import Subject
from gridstudio.runs.snapshot import Snapshot


class Slicer(QObject):
    """The slice stays while a run goes on. A single step takes it to the agent's."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.axes: StateAxes | None = None  # None unless there are slices to choose between
        self.reset()

    def reset(self) -> None:
        self.follows = True
        self._chosen: Slice | None = None
        self._peeked: Slice | None = None  # shown only while something in it is pointed at
        self._followed: object = None
        self._clicked: int | None = None

    def set_subject(self, subject: Subject) -> None:
        sliced = isinstance(subject, StateAxes) and subject.slices.axes
        self.axes = subject if isinstance(subject, StateAxes) and sliced else None
        self._chosen = self.slices.usable(self._chosen) if self.axes else None
        self._peeked = None
        self.changed.emit()

    @property
    def possible(self) -> bool:
        return self.axes is not None

    @property
    def slices(self) -> Slices:
        assert self.axes is not None
        return self.axes.slices

    @property
    def shown(self) -> Slice | None:
        return self._peeked or self._chosen

    def choose(self, fixed: Slice | None) -> None:
        if fixed is not None:
            self._show(fixed, None)

    def choose_value(self, axis: int, index: int) -> None:
        """Give one axis another value. The others change only if that slice would be empty."""
        if self.shown and axis < len(self.shown):
            self.choose(self.slices.nearest(self.shown, {axis: index}))

    def turn(self, count: int) -> None:
        """Go so many slices on, or back."""
        if self.shown:
            self.choose(self.slices.after(self.shown, count))

    def follow(self, snapshot: Snapshot | None) -> None:
        """After a step, show the agent's slice; or if it is in none, that of the last update."""
        moment = None
        if snapshot and snapshot.stepped:
            moment = snapshot.agent, snapshot.updated[0] if snapshot.updated else None
        self.go_to(*moment or ())

    def go_to(self, *states: int | None) -> None:
        """Follow to the first of these states that has a position, if they are new."""
        if states != self._followed and self.follows:
            self.choose(next(iter(self._holding(states)), None))
        self._followed = states

    def reveal(self, states: Ints) -> None:
        """Go to the slice with most of these states, unless some are on show."""
        if self._chosen and not self.slices.holding(self._chosen)[states].any():
            self.choose(self.slices.with_most(states))

    def notice_click(self, state: int) -> None:
        self._clicked = state

    def peek(self, states: Sequence[int]) -> None:
        """Show the slice of states that are pointed at, if none is on show, until others are.

        The inspected state stays lit wherever the user goes, and does not hold them there.
        """
        found = [] if list(states) == [self._clicked] else self._holding(states)
        self._show(self._chosen, found[0] if found and self._chosen not in found else None)

    def _holding(self, states: Sequence[int | None]) -> list[Slice]:
        if (axes := self.axes) is None:
            return []
        known = [state for state in states if state is not None and state < axes.states]
        return list(filter(None, map(axes.slices.of, known)))

    def _show(self, chosen: Slice | None, peeked: Slice | None) -> None:
        before, self._chosen, self._peeked = self.shown, chosen, peeked
        if self.shown != before:
            self.changed.emit()
