"""Which action each number stands for, in a user's policy, log or Q table."""

import re
from collections.abc import Sequence

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.places import Places
from gridstudio.world.cells import Kind
from gridstudio.world.edits import World
from gridstudio.world.moves import DOWN, LEFT, RIGHT, UP

GYMNASIUM = "gymnasium"
# What `actions=` takes: "gymnasium", or the actions' names in the order of their numbers.
ActionNames = str | Sequence[str] | None
_LAKE_ORDER = (LEFT, DOWN, RIGHT, UP)


class AmbiguousActions(InputError):
    """The file can be read once the user says how its actions are numbered."""

    def __init__(self, message: str, ours: str, gymnasiums: str) -> None:
        super().__init__(message)
        self.ours, self.gymnasiums = ours, gymnasiums  # each order, spelt out


class ActionOrder(Places):
    """A world's names, with its actions numbered as the user says, or else as the world has them.

    Whoever reads a number as an action sets `numbers_read`, so that `notes` can tell of it.
    """

    def __init__(self, world: World, names: ActionNames = None) -> None:
        order = _parse(world, names)
        super().__init__(world, order)
        self.stated, self._as_gymnasium = order is not None, _is_gymnasium(names)
        self.file_notes: list[str] = []  # what else the reading of a file assumed

    @property
    def in_doubt(self) -> bool:
        """Whether nobody has said how actions are numbered, on a world that looks like a lake."""
        world = self.world
        if self.stated or world.rules.moves != "four":
            return False
        return _has(world, Kind.PIT) and not _has(world, Kind.WALL) and not _has(world, Kind.CLIFF)

    @property
    def notes(self) -> list[str]:
        """The `file_notes`, and how numbered actions were read, where the user might not know."""
        if not self.numbers_read or self.are_names or (self.stated and not self._as_gymnasium):
            return list(self.file_notes)
        read = tr("Numbered actions were read as {order}.", order=self._spelt(self.order))
        return [*self.file_notes, read if self.stated else f"{read} {self._advice()}"]

    def refuse_doubt(self) -> None:
        """Raise InputError if a file's numbered actions could be ours or Gymnasium's."""
        if self.numbers_read and self.in_doubt:
            problem = tr(
                "Numbered actions are ambiguous on a lake: here they are {ours}.",
                ours=self._spelt(self.order),
            )
            remedy = tr(
                "Write them as names or arrows, or give --actions gymnasium (for {theirs}) or "
                "--actions {names}.",
                theirs=self._spelt(_LAKE_ORDER),
                names=",".join(self.world.action_names),
            )
            orders = self._spelt(self.order), self._spelt(_LAKE_ORDER)
            raise AmbiguousActions(f"{problem} {remedy}", *orders)

    def _advice(self) -> str:
        if self.in_doubt:
            return tr(
                "Gymnasium's lakes have {order}: for that, give --actions gymnasium.",
                order=self._spelt(_LAKE_ORDER),
            )
        return tr("For another order, list their names in --actions.")

    def _spelt(self, order: Sequence[int]) -> str:
        labels = map(self.world.action_label, order)
        return ", ".join(f"{number} {label}" for number, label in enumerate(labels))


def gymnasium_order(world: World) -> tuple[int, ...] | None:
    """Return the action that each of Gymnasium's numbers stands for, or None if unknown.

    That is CliffWalking's order for a grid with cliffs, and FrozenLake's for any other of four
    moves. A table MDP keeps its own numbers.
    """
    own = tuple(range(len(world.action_names)))
    if not world.directions:
        names = world.action_names
        return (
            tuple(sorted(own, key=lambda a: int(names[a])))
            if all(map(str.isdecimal, names))
            else own
        )
    if world.rules.moves != "four":
        return None
    if not _has(world, Kind.CLIFF):
        return _LAKE_ORDER
    return None if _has(world, Kind.PIT) else own


def _has(world: World, kind: Kind) -> bool:
    return len(world.find(kind)) > 0


def _is_gymnasium(names: ActionNames) -> bool:
    return isinstance(names, str) and names.strip().lower() in (GYMNASIUM, "gym")


def _parse(world: World, names: ActionNames) -> tuple[int, ...] | None:
    if names is None or (isinstance(names, str) and not names.strip()):
        return None
    ours = ",".join(world.action_names)
    if _is_gymnasium(names):
        if order := gymnasium_order(world):
            return order
        raise InputError(
            tr(
                "Gymnasium has no one order for this world's actions. List them, as in {names}.",
                names=ours,
            )
        )
    places = Places(world)
    try:
        typed = re.split("[,;，、]", names) if isinstance(names, str) else map(str, names)
        order = tuple(action for name in typed for action in places.actions(name.strip(), 0))
    except (InputError, TypeError):
        order = ()
    if sorted(order) != list(range(len(world.action_names))):
        raise InputError(
            tr(
                "The order of actions must be 'gymnasium', or each of these once: {names}.",
                names=ours,
            )
        )
    return order
