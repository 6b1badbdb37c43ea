"""Choosing the algorithms, the values to try, and how many runs of what length."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.gui.studies.experiments.value_grid import ValueGrid
from gridstudio.gui.widgets.controls import describe, heading_label
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.plan import (
    EPISODES,
    RUNS,
    STEPS,
    Plan,
    Variant,
    declared_by,
    distinct_names,
    make_variants,
)
from gridstudio.world.edits import World

_UNIT = Parameter(
    "unit",
    later("Length in"),
    later("Steps suit a world that changes on a schedule, or whose episodes never end."),
    "episodes",
    choices={"episodes": later("Episodes"), "steps": later("Steps")},
)
_LENGTHS = [replace(each, only_with=("unit", (each.name,))) for each in (EPISODES, STEPS)]
_FIRST_SEED = replace(
    SEED, label=later("First seed"), help=later("Each further run takes the next seed.")
)
_USUAL = ("sarsa", "q-learning")
_RIVALS = {"td0": "mc-prediction", "dyna-q": "q-learning", "dyna-q-plus": "dyna-q"}


class SetupForm(QScrollArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.items: dict[Algorithm, QListWidgetItem] = {}
        self.algorithms = describe(
            QListWidget(), tr("Algorithms"), tr("Tick the algorithms to compare.")
        )
        self.algorithms.setMinimumHeight(9 * self.fontMetrics().height())
        self.algorithms.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list([])
        self.grid = ValueGrid()
        self.counts = ParameterForm([RUNS, _UNIT, *_LENGTHS, _FIRST_SEED])

        self.setWidget(body := QWidget())
        body.setAutoFillBackground(False)
        layout = QVBoxLayout(body)
        layout.addWidget(heading_label(tr("Algorithms")))
        layout.addWidget(self.algorithms, 1)
        for title, part in ((tr("Values to try"), self.grid), (tr("Runs"), self.counts)):
            layout.addSpacing(6)
            layout.addWidget(heading_label(title))
            layout.addWidget(part)
        self.algorithms.itemChanged.connect(self._choose)
        self.grid.changed.connect(self.changed)
        self.counts.changed.connect(self.changed)

    @property
    def chosen(self) -> list[Algorithm]:
        ticked = Qt.CheckState.Checked
        return [each for each, item in self.items.items() if item.checkState() == ticked]

    def offer_own(self, own: Sequence[Algorithm]) -> None:
        """List these rules and classes of the user's first. Those that are new are ticked."""
        ticked = {*self.chosen, *(each for each in own if each not in self.items)}
        self._list(list(dict.fromkeys(own)))
        self._tick(ticked)

    def suit(self, world: World) -> None:
        """Begin from what the world suggests, beside a natural rival."""
        suggested = ALGORITHMS.get(str(world.suggested.get("algorithm")))
        names = _USUAL
        if suggested and suggested.moves and suggested.name not in _USUAL:
            names = suggested.name, _RIVALS.get(suggested.name, suggested.name)
        self.grid.suggest(world.suggested)
        by_steps = world.scheduled_edits() or world.rules.endless
        self.counts.set_values({"unit": "steps" if by_steps else "episodes"})
        self._tick({each for each in self.items if each.is_users or each.name in names})

    def variants(self) -> tuple[Variant, ...]:
        """Return the settings in the form. Raises InputError if they make no experiment."""
        if not self.chosen:
            raise InputError(tr("Choose at least one algorithm."))
        counts: Mapping[str, Any] = self.counts.values()
        return make_variants(
            self.chosen, self.grid.values(), counts["runs"], counts[counts["unit"]]
        )

    def planner(self, world: World) -> Callable[[], Plan]:
        """Return a function that makes the plan, which is slow, for another thread to call."""
        counts: Mapping[str, Any] = self.counts.values()
        variants, copy = self.variants(), world.copy()
        by_steps = counts["unit"] == "steps"
        return lambda: Plan(CompiledWorld(copy, copy.to_mdp()), variants, by_steps, counts["seed"])

    def _list(self, own: list[Algorithm]) -> None:
        groups = {tr("Your own algorithms"): own}
        for family in sorted(Family, key=lambda family: family is Family.PLANNING):
            members = [each for each in ALGORITHMS.values() if each.family is family and each.moves]
            groups[tr(family.value)] = members
        self.items, own_names = {}, distinct_names(own)
        with QSignalBlocker(self.algorithms):
            self.algorithms.clear()
            for title, members in groups.items():
                if members:
                    QListWidgetItem(title, self.algorithms).setFlags(Qt.ItemFlag.NoItemFlags)
                for each in members:
                    name = own_names.get(each) or tr(each.title)
                    item = self.items[each] = QListWidgetItem(name, self.algorithms)
                    item.setToolTip(f"<p>{escape(tr(each.summary))}</p>")
                    item.setCheckState(Qt.CheckState.Unchecked)

    def _tick(self, ticked: Collection[Algorithm]) -> None:
        with QSignalBlocker(self.algorithms):
            for each, item in self.items.items():
                state = Qt.CheckState.Checked if each in ticked else Qt.CheckState.Unchecked
                item.setCheckState(state)
        for first in self.chosen[:1]:
            self.algorithms.scrollToItem(self.items[first], QListWidget.ScrollHint.PositionAtCenter)
        self._choose()

    def _choose(self) -> None:
        self.grid.offer(list(declared_by(self.chosen).values()))
        self.changed.emit()
