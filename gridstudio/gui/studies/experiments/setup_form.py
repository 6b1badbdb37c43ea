"""Choosing the algorithms, the values to try, and how many runs of what length."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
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
from gridstudio.gui.widgets.controls import describe, text_label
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


def heading(text: str) -> QLabel:
    label = text_label(text)
    font = label.font()
    font.setBold(True)
    label.setFont(font)
    return label


class SetupForm(QScrollArea):
    changed = Signal()

    def __init__(self, extra_algorithms: Sequence[Algorithm]) -> None:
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
        self._add_group(tr("Your own agents"), extra_algorithms)
        for family in sorted(Family, key=lambda family: family is Family.PLANNING):
            members = [each for each in ALGORITHMS.values() if each.family is family and each.moves]
            self._add_group(tr(family.value), members)
        self.grid = ValueGrid()
        self.counts = ParameterForm([RUNS, _UNIT, *_LENGTHS, _FIRST_SEED])

        self.setWidget(body := QWidget())
        body.setAutoFillBackground(False)
        layout = QVBoxLayout(body)
        layout.addWidget(heading(tr("Algorithms")))
        layout.addWidget(self.algorithms, 1)
        for title, part in ((tr("Values to try"), self.grid), (tr("Runs"), self.counts)):
            layout.addSpacing(6)
            layout.addWidget(heading(title))
            layout.addWidget(part)
        self.algorithms.itemChanged.connect(self._choose)
        self.grid.changed.connect(self.changed)
        self.counts.changed.connect(self.changed)

    @property
    def chosen(self) -> list[Algorithm]:
        ticked = Qt.CheckState.Checked
        return [each for each, item in self.items.items() if item.checkState() == ticked]

    def suit(self, world: World) -> None:
        """Begin from what the world suggests, beside a natural rival."""
        suggested = ALGORITHMS.get(str(world.suggested.get("algorithm")))
        names = _USUAL
        if suggested and suggested.moves and suggested.name not in _USUAL:
            names = suggested.name, _RIVALS.get(suggested.name, suggested.name)
        with QSignalBlocker(self.algorithms):
            for each, item in self.items.items():
                ticked = each.name in names or each.is_agent
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.algorithms.scrollToItem(
            self.items[self.chosen[0]], QListWidget.ScrollHint.PositionAtCenter
        )
        self.grid.suggest(world.suggested)
        by_steps = getattr(world, "schedule", ()) or world.rules.endless
        self.counts.set_values({"unit": "steps" if by_steps else "episodes"})
        self._choose()

    def variants(self) -> tuple[Variant, ...]:
        """Raises InputError while the form describes no experiment."""
        if not self.chosen:
            raise InputError(tr("Choose at least one algorithm."))
        counts: Mapping[str, Any] = self.counts.values()
        return make_variants(
            self.chosen, self.grid.values(), counts["runs"], counts[counts["unit"]]
        )

    def planner(self, world: World) -> Callable[[], Plan]:
        """The slow part of making the plan, for another thread."""
        counts: Mapping[str, Any] = self.counts.values()
        variants, copy = self.variants(), world.copy()
        by_steps = counts["unit"] == "steps"
        return lambda: Plan(CompiledWorld(copy, copy.to_mdp()), variants, by_steps, counts["seed"])

    def _add_group(self, title: str, members: Sequence[Algorithm]) -> None:
        if members:
            QListWidgetItem(title, self.algorithms).setFlags(Qt.ItemFlag.NoItemFlags)
        for algorithm in members:
            item = self.items[algorithm] = QListWidgetItem(tr(algorithm.title), self.algorithms)
            item.setToolTip(tr(algorithm.summary))
            item.setCheckState(Qt.CheckState.Unchecked)

    def _choose(self) -> None:
        self.grid.offer(list(declared_by(self.chosen).values()))
        self.changed.emit()
