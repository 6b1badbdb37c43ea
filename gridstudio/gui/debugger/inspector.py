"""All about one cell: its entries beside the exact ones, where it leads, and its past."""

import math
from collections import defaultdict

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.arrays import Array
from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates.slices import value_label
from gridstudio.drawing.wrapping import size_of, wrapped
from gridstudio.gui.debugger.sparkline import Sparkline
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.widgets.controls import describe, push_button, quiet_label, text_label
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.breakpoints import Entry
from gridstudio.runs.live.frames import Inspection, RunFrame
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.reference import why_not_scored
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import position_name

_REFRESH_MS = 100
_MOST_ROWS = 10
_MOST_ACTIONS = _MOST_OUTCOMES = 12
_MOST_LINES = 40  # of the outcomes of all actions


def _figure(value: float) -> str:
    return number(value, 5 if abs(value) >= 1 else 4) if math.isfinite(value) else "–"


def _count(visits: int) -> str:
    """A count in at most five characters."""
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if visits >= 10 * unit:
            return f"{int(visits / unit)}{suffix}"
    return f"{visits:,}"


def _coordinates(world: World, state: int) -> list[str]:
    """Each of a state's coordinates by name, unless its name gives them."""
    if not isinstance(world, TableWorld) or not world.coordinates:
        return []
    values, axes = world.coordinates.values_of(state), world.coordinates.axes
    if values is None or position_name(values).strip("()") == world.state_names[state].strip("()"):
        return []
    return [
        tr("{axis}: {value}", axis=world.axis_label(axis), value=value_label(world, axis, index))
        for axis, index in zip(axes, world.coordinates.indices[state].tolist(), strict=True)
    ]


def where_it_leads(
    compiled: CompiledWorld, state: int, action: int, shown: Snapshot | None = None
) -> str:
    """Return an action's outcomes, a line each. Of many, the likeliest are listed.

    A target names its flowers and keys if they are not the state's, or not those `shown` there.
    """
    mdp, world = compiled.mdp, compiled.world
    span = mdp.outcomes(state, action)
    outcomes, chances = np.arange(span.start, span.stop), mdp.probability[span.start : span.stop]
    if len(outcomes) > _MOST_OUTCOMES:
        outcomes = outcomes[np.argsort(-chances, kind="stable")[: _MOST_OUTCOMES - 1]]
    merged: dict[tuple[int, float, float, bool], float] = defaultdict(float)
    for outcome in outcomes.tolist():
        paid = float(mdp.reward[outcome]), mdp.noise_of(outcome)
        key = int(mdp.next_state[outcome]), *paid, bool(mdp.ends[outcome])
        merged[key] += float(mdp.probability[outcome])
    lines = []
    for (target, reward, noise, ends), chance in merged.items():
        changes = world.space.layer_of(target) != world.space.layer_of(state)
        hidden = shown is not None and not shown.holds(target)
        held = world.space.layer_suffix(target) if changes or hidden else ""
        values = {
            "chance": f"{chance * 100:.3g}",
            "state": world.state_label(target) + held,
            "reward": f"{number(reward, 4)} ± {number(noise, 3)}" if noise else number(reward),
        }
        ending = tr("{chance}% to {state}, reward {reward}, the end", **values)
        lines.append(ending if ends else tr("{chance}% to {state}, reward {reward}", **values))
    if others := len(chances) - len(outcomes):
        rest = f"{(chances.sum() - sum(merged.values())) * 100:.3g}"
        lines.append(tr("{chance}% to {count:,} other outcomes", chance=rest, count=others))
    indent = "\n    " if len(lines) > 1 else " "
    return "".join([f"{world.action_label(action)}:", *(indent + line for line in lines)])


class Inspector(QWidget):
    chosen = Signal()  # another cell or entry

    def __init__(self, session: Session, analysis: Analysis) -> None:
        super().__init__()
        self._session, self._analysis = session, analysis
        self.cell: int | None = None
        self._traced: int | None = None  # the state whose past the sparkline shows
        self._announced: object = None
        self.heading, self._against, self.leads = text_label(), quiet_label(), text_label()
        self.table = describe(
            QTableWidget(0, 3),
            tr("The cell's entries"),
            tr("Choose a row to see where that action leads."),
        )
        self.table.setHorizontalHeaderLabels([tr("Learned"), tr("Exact"), tr("Visits")])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # Qt would elide a name of two lines as if they were one.
        self.table.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.why = push_button(
            tr("Why?"), tr("Go back to the last update that changed this entry."), self.ask_why
        )
        self.sparkline = Sparkline()
        self._details = QWidget()
        details = QVBoxLayout(self._details)
        details.setContentsMargins(0, 0, 0, 0)
        caption = quiet_label(tr("Value by step"))
        for widget in (self.table, self._against, self.why, self.leads, caption, self.sparkline):
            details.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.heading)
        column.addWidget(self._details)
        column.addStretch()

        self._refresh = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self._show)
        self.table.itemSelectionChanged.connect(self._show)
        for signal in (session.frame_ready, analysis.changed):
            signal.connect(self._follow)
        session.restarted.connect(self._forget_past)
        session.renumbered.connect(lambda: self.inspect(None))
        self._show()

    @property
    def entry(self) -> Entry | None:
        """The inspected (state, action). It has no action unless Q is kept and a row chosen."""
        main = self._session.main
        if not main or not main.inspection or self.cell is None:
            return None
        by_action = main.algorithm.state.by_action and self.table.currentRow() > 0
        return main.inspection.state, self.table.currentRow() - 1 if by_action else None

    def inspect(self, cell: int | None) -> None:
        self.cell = cell
        self._session.look(inspected=cell)
        self._analysis.want_references(self, cell is not None and self.isVisible())
        self._show()

    def ask_why(self) -> None:
        """Go back to the entry's last update. A value that is the largest Q is that action's."""
        main = self._session.main
        if (entry := self.entry) is None or not main or not main.inspection:
            return
        if entry[1] is None and main.algorithm.state.by_action:
            entry = entry[0], int(main.inspection.tables.best[0].argmax())

        def find(live: LiveRuns, progress: Progress) -> bool:
            tick = live.main.last_change(entry, progress)
            if tick is not None:
                live.seek(tick, progress)
            return tick is not None

        def done(found: bool) -> None:
            if not found:
                self._session.message.emit(tr("No update has changed this entry yet."))

        self._session.pause()
        self._session.call(tr("Looking for the last update"), find, done)

    def showEvent(self, event: QShowEvent) -> None:
        self.inspect(self.cell)

    def hideEvent(self, event: QHideEvent) -> None:
        self._analysis.want_references(self, False)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if not self._session.running:
            self._show()
        elif not self._refresh.isActive():
            self._refresh.start()

    def _show(self) -> None:
        main, cover = self._session.main, self._analysis.cover
        if main and cover:
            main = cover.over(main)
        inspection = main.inspection if main and self.cell is not None else None
        playing = bool(inspection and inspection.tables.playing[0])
        self._details.setVisible(playing)
        if (self.cell, self.entry) != self._announced:
            self._announced = self.cell, self.entry
            self.chosen.emit()
        if main is None or inspection is None:
            self.heading.setText(
                tr("Click a cell in any pane. While this tab is open, clicks do not paint.")
                if self._session.document.world.has_map
                else tr("Click a state in any pane.")
            )
            return
        world = main.compiled.world
        state = world.state_label(inspection.state) + world.space.layer_suffix(inspection.state)
        if not playing:
            self.heading.setText(
                tr("The agent never acts in {state}: nothing is learned there.", state=state)
            )
            return
        where = _coordinates(world, inspection.state)
        self.heading.setText(
            "\n".join(filter(None, [tr("State {state}", state=state), ", ".join(where)]))
        )
        self.why.setEnabled(self._session.can_rewind)
        self._trace(inspection.state)
        self._fill(main, inspection)

    def _fill(self, main: RunFrame, inspection: Inspection) -> None:
        world, state, tables = main.compiled.world, inspection.state, inspection.tables
        names = [
            tr("value"),
            *(world.action_label(action) for action in range(main.compiled.mdp.actions)),
        ]
        learned, exact = [tables.values[0], *tables.q[0]], [math.nan] * len(names)
        best = [False] * len(names)
        covered = self._analysis.cover is not None
        if cover := self._analysis.cover:
            self._against.setText(tr("Exact values and outcomes: {value}", value=cover.note))
        elif not main.algorithm.scored:
            self._against.setText(why_not_scored(main.algorithm))
        for reference in [] if covered else filter(None, self._analysis.references[:1]):
            if reference.exact.mdp is main.compiled.mdp:
                exact = [reference.values[state], *reference.exact.q[state]]
                best = [False, *reference.exact.best[state]]
                self._against.setText(
                    tr("Exact is {what}. The best actions are bold.", what=reference.label)
                )
        counts = inspection.visits
        visits = (
            ["–"] * len(names) if counts is None else list(map(_count, (counts.sum(), *counts)))
        )
        # Removing the chosen row changes the selection, which must not bring us back in here.
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(names))
        room = 5.2 * self.fontMetrics().height()
        headers = [wrapped(name, self.font(), room) for name in names]
        self.table.setVerticalHeaderLabels(["\n".join(lines) for lines in headers])
        widest = max(size_of(lines, self.font()).real for lines in headers)
        self.table.verticalHeader().setMaximumWidth(math.ceil(widest) + 5)
        for row, lines in enumerate(headers):
            self.table.setRowHeight(row, len(lines) * self.fontMetrics().height() + 6)
        self.table.setColumnHidden(2, counts is None)
        greedy = [False, *tables.best[0]]
        for row in range(len(names)):
            texts = _figure(learned[row]), _figure(exact[row]), visits[row]
            for column, (text, bold) in enumerate(
                zip(texts, (greedy[row], best[row], False), strict=True)
            ):
                self._put(row, column, text, bool(bold))
        self._fit_table()
        listed = [] if covered else self._listed(main, inspection)
        self.leads.setText(
            "\n".join(where_it_leads(main.compiled, state, each, main.snapshot) for each in listed)
        )
        known = float(exact[0]) if math.isfinite(exact[0]) else None
        self.sparkline.extend(main.steps, float(learned[0]), known)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_table()

    def _fit_table(self) -> None:
        """Share the width among the columns. No number is cut: if need be, the table scrolls."""
        table, bar = self.table, self.table.horizontalScrollBar().sizeHint().height()
        needed = {}
        for column in range(table.columnCount()):
            items = [table.item(row, column) for row in range(table.rowCount())]
            widths = [
                QFontMetrics(item.font().resolve(self.font())).horizontalAdvance(item.text())
                for item in (table.horizontalHeaderItem(column), *items)
                if item
            ]
            if not table.isColumnHidden(column):
                needed[column] = max(widths) + 8
        names = min(
            table.verticalHeader().sizeHint().width(), table.verticalHeader().maximumWidth()
        )
        room = self.width() - names - 2 * table.frameWidth() - bar * (table.rowCount() > _MOST_ROWS)
        spare, even = room - sum(needed.values()), room // len(needed)
        for column, width in needed.items():
            # Even columns hold still while the numbers change.
            shared = width + max(spare, 0) // len(needed)
            table.setColumnWidth(column, even if even >= max(needed.values()) else shared)
        rows = sum(map(table.rowHeight, range(min(table.rowCount(), _MOST_ROWS))))
        heading = table.horizontalHeader().sizeHint().height()
        table.setFixedHeight(rows + heading + 4 + (bar if spare < 0 else 0))

    def _listed(self, main: RunFrame, inspection: Inspection) -> list[int]:
        """Return the actions whose outcomes to list: the chosen one, all, or of many the greedy."""
        mdp, state = main.compiled.mdp, inspection.state
        actions = np.flatnonzero(mdp.allowed[state]).tolist()
        chosen = self.table.currentRow() - 1
        lines = sum(len(mdp.outcomes(state, each)) for each in actions[: _MOST_LINES + 1])
        if chosen < 0 and lines > _MOST_LINES:
            return [each for each in actions if inspection.tables.best[0, each]][:3] or actions[:1]
        return [each for each in actions if chosen < 0 or each == chosen][:_MOST_ACTIONS]

    def _put(self, row: int, column: int, text: str, bold: bool) -> None:
        if (item := self.table.item(row, column)) is None:
            self.table.setItem(row, column, item := QTableWidgetItem())
            item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        font = self.font()
        font.setBold(bold)
        item.setFont(font)
        item.setText(text)

    def _forget_past(self) -> None:
        self._traced = None

    def _trace(self, state: int) -> None:
        """Replay the past of a newly chosen state. From then on, frames add to it."""
        if state == self._traced:
            return
        self._traced, self.sparkline.points = state, []

        def done(past: tuple[Array, Array]) -> None:
            if self._traced == state:
                self.sparkline.show_points(*past)

        if self._session.can_rewind:
            title = tr("Replaying the cell's past")
            self._session.call(
                title, lambda live, progress: live.main.value_over_time(state, progress), done
            )
