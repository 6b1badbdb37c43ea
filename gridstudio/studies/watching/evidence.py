"""What is kept of a watched program's updates, to show its first wrong one and name the cause."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from gridstudio.studies.watching.expectation import Expectation, Seen

Record = TypeVar("Record")

_BEFORE = 500  # steps that are kept from before the first wrong update
_RIGHT_AFTER = 2000  # and after it, of episodes in which nothing was wrong
_ENOUGH_STEPS, _ENOUGH_WRONG, _MOST_STEPS = 6000, 200, 30_000


@dataclass(frozen=True, eq=False)
class Evidence:
    """Plain numbers, which can be sent to the window."""

    expectation: Expectation
    first: Seen  # the first update that is wrong
    updates: list[Seen]  # whole episodes around it, but none in which nothing was learned
    flaw: str  # the kind of a mistake that the table itself shows, if any
    never_changed: bool
    is_complete: bool  # whether later steps will add nothing


class EvidenceLog(Generic[Record]):
    """Keeps steps by episode, in bounded memory. The caller appends to `episode`."""

    def __init__(self) -> None:
        self.episode = deque[Record](maxlen=_ENOUGH_STEPS)
        self.wrong = 0
        self._wrong_before_episode = 0
        self._before, self._after = deque[Record](maxlen=_BEFORE), list[Record]()
        self._idle = list[Record]()

    @property
    def is_full(self) -> bool:
        steps = len(self._after) + len(self.episode)
        return steps >= _MOST_STEPS or (steps >= _ENOUGH_STEPS and self.wrong >= _ENOUGH_WRONG)

    def end_episode(self, learned: bool, skipped: bool) -> None:
        """File the episode. One that did not learn is evaluation, unless none ever learns."""
        if not learned:
            if skipped and len(self._idle) < _ENOUGH_STEPS:
                self._idle += self.episode
        elif not self.wrong:
            self._before += self.episode
        elif self.wrong > self._wrong_before_episode or len(self._after) < _RIGHT_AFTER:
            self._after += self.episode
        self._wrong_before_episode = self.wrong
        self.episode.clear()

    def updates(self, learning: bool, as_seen: Callable[[Record], Seen]) -> list[Seen]:
        """Return the steps of the episodes that learned, or if none has, of the others."""
        kept: Iterable[Record] = *self._before, *self._after, *(self.episode if learning else ())
        return list(map(as_seen, kept or (*self._idle, *self.episode)))
