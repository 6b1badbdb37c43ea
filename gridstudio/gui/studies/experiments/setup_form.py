"""Choosing the algorithms, the values to try, and how many runs of what length."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import first_few, later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.gui.studies.experiments.measures_form import MeasuresForm
from gridstudio.gui.studies.experiments.value_grid import ValueGrid
from gridstudio.gui.studies.experiments.worlds_form import WorldsForm
from gridstudio.gui.widgets.controls import (
    VerticalScroll,
    as_tooltip,
    describe,
    heading_label,
    quiet_label,
)
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.measures import SWEEPS, UNTIL_OPTIMAL, WITHIN, Measuring
from gridstudio.studies.experiments.plan import (
    EPISODES,
    RACE_STEPS,
    RUNS,
    STEPS,
    Plan,
    Variant,
    declared_by,
    distinct_names,
    in_worlds,
    make_plan,
    make_variants,
)
from gridstudio.world.edits import World

_UNIT = Parameter(
    "unit",
    later("Length in"),
    later(
        "Steps suit a world that changes on a schedule, or whose episodes never end. Until "
        "optimal is a race of planners and learners, by the updates that each one needs."
    ),
    "episodes",
    choices={
        "episodes": later("Episodes"),
        "steps": later("Steps"),
        "race": later("Until optimal"),
    },
)
_LENGTHS = [replace(each, only_with=("unit", (each.name,))) for each in (EPISODES, STEPS)]
_RACE = [
    replace(
        STEPS,
        name="race",
        label=later("Most steps"),
        help=later("A learner whose policy is not optimal by then gives up."),
        default=RACE_STEPS,
        only_with=("unit", ("race",)),
    ),
    replace(WITHIN, only_with=("unit", ("race",))),
]
_FIRST_SEED = replace(
    SEED, label=later("First seed"), help=later("Each further run takes the next seed.")
)
_USUAL = ("sarsa", "q-learning")
_RIVALS = {
    "td0": "mc-prediction",
    "off-policy-td": "tdc",
    "dyna-q": "q-learning",
    "dyna-q-plus": "dyna-q",
}


class SetupForm(VerticalScroll):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.items: dict[Algorithm, QListWidgetItem] = {}
        self.algorithms = describe(
            QListWidget(), tr("Algorithms"), tr("Tick the algorithms to compare.")
        )
        self.algorithms.setMinimumHeight(7 * self.fontMetrics().height())
        self.algorithms.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.algorithms.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list([])
        self.grid, self.ticked = ValueGrid(), quiet_label()
        self.counts = ParameterForm([RUNS, _UNIT, *_LENGTHS, *_RACE, _FIRST_SEED])
        self.worlds, self.measures = WorldsForm(), MeasuresForm()
        self._unit_before: Value = None  # that a planner made a race of

        self.setWidget(body := QWidget())
        body.setAutoFillBackground(False)
        layout = QVBoxLayout(body)
        layout.addWidget(heading_label(tr("Algorithms")))
        layout.addWidget(self.algorithms, 1)
        layout.addWidget(self.ticked)
        hint = quiet_label(tr("To try several, type 0.1, 0.5"))
        for title, parts in (
            (tr("Values to try"), [hint, self.grid]),
            (tr("Worlds"), [self.worlds]),
            (tr("Runs"), [self.counts, self.measures]),
        ):
            layout.addSpacing(6)
            layout.addWidget(heading_label(title))
            for part in parts:
                layout.addWidget(part)
        layout.setSpacing(4)
        self.algorithms.itemChanged.connect(self._choose)
        self.grid.changed.connect(self.changed)
        self.worlds.changed.connect(self.changed)
        self.measures.changed.connect(self.changed)
        self.counts.changed.connect(self._take_counts)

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
        self._unit_before = None
        self.worlds.suit(world)
        self._tick({each for each in self.items if each.is_users or each.name in names})

    def variants(self) -> tuple[Variant, ...]:
        """Return the settings in the form. Raises InputError if they make no experiment."""
        if not self.chosen:
            raise InputError(tr("Choose at least one algorithm."))
        counts: Mapping[str, Any] = self.counts.values()
        self._measuring()
        runs, length = counts["runs"], counts[counts["unit"]]
        variants = make_variants(self.chosen, self.grid.values(), runs, length)
        return in_worlds(variants, self.worlds.count())

    def planner(self, world: World) -> Callable[[], Plan]:
        """Return a function that makes the plan, which is slow, for another thread to call."""
        counts: Mapping[str, Any] = self.counts.values()
        chosen, grid, measuring = self.chosen, self.grid.values(), self._measuring()
        length, runs, seed = counts[counts["unit"]], counts["runs"], counts["seed"]
        episodes, steps = (length, None) if counts["unit"] == "episodes" else (None, length)
        make_worlds, redraw = (
            self.worlds.maker(world, seed),
            "seed" not in self.worlds.rules.values(),
        )
        return lambda: make_plan(
            make_worlds(), chosen, grid, runs, episodes, steps, seed, None, measuring, redraw
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_first_ticked()

    @property
    def _racing(self) -> bool:
        return self.counts.values()["unit"] == "race"

    def _measuring(self) -> Measuring:
        if self._racing:
            evaluating = all(each.takes_policy for each in self.chosen)
            return Measuring.of(
                (SWEEPS if evaluating else UNTIL_OPTIMAL).name, self.counts.values()["within"]
            )
        if not all(each.moves for each in self.chosen):
            raise InputError(tr("A planner plays no episodes: set the length to Until optimal."))
        return self.measures.measuring()

    def _take_counts(self) -> None:
        self.measures.setVisible(not self._racing)
        self.changed.emit()

    def _list(self, own: list[Algorithm]) -> None:
        groups = {tr("Your own algorithms"): own}
        for family in sorted(Family, key=lambda family: family is Family.PLANNING):
            members = [each for each in ALGORITHMS.values() if each.family is family]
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
                    item.setToolTip(as_tooltip(tr(each.summary)))
                    item.setCheckState(Qt.CheckState.Unchecked)

    def _tick(self, ticked: Collection[Algorithm]) -> None:
        with QSignalBlocker(self.algorithms):
            for each, item in self.items.items():
                state = Qt.CheckState.Checked if each in ticked else Qt.CheckState.Unchecked
                item.setCheckState(state)
        self._show_first_ticked()
        self._choose()

    def _show_first_ticked(self) -> None:
        self.algorithms.doItemsLayout()
        for first in self.chosen[:1]:
            self.algorithms.scrollToItem(self.items[first], QListWidget.ScrollHint.PositionAtCenter)

    def _choose(self) -> None:
        self.grid.offer(list(declared_by(self.chosen).values()))
        names = first_few(self.items[each].text() for each in self.chosen)
        self.ticked.setText(tr("Ticked: {names}", names=names) if names else "")
        plans = not all(each.moves for each in self.chosen)
        if plans and not self._racing:
            self._unit_before = self.counts.values()["unit"]
            self.counts.set_values({"unit": "race"})
        elif self._unit_before and not plans:
            self.counts.set_values({"unit": self._unit_before} if self._racing else {})
            self._unit_before = None
        self._take_counts()
