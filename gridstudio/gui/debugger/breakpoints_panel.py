"""Choosing what the run stops for."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.gui.debugger.inspector import Inspector
from gridstudio.gui.live.session import Session
from gridstudio.gui.widgets.controls import describe, push_button, quiet_label
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.runs.debug.breakpoints import Breakpoints

_THRESHOLD = Parameter(
    "error_above",
    later("A TD error is above"),
    later("Stop when an update's error, ignoring its sign, passes this. Unset, never."),
    None,
    low=0,
    high=MAX_REWARD,
    optional=True,
)


class BreakpointsPanel(QWidget):
    """The form for breakpoints. Those of a cell or an entry are set on the inspected one."""

    def __init__(self, session: Session, inspector: Inspector) -> None:
        super().__init__()
        self._session, self._inspector = session, inspector
        self.entering = self._box(
            tr("The agent enters this state"),
            tr("Stop on the step that arrives in the inspected state."),
        )
        self.changing = self._box(
            tr("This entry changes"), tr("Stop on the update that changes the entry chosen above.")
        )
        self.ending = self._box(tr("An episode ends"), tr("Stop on the last step of each episode."))
        self.optimal = self._box(
            tr("The greedy route becomes optimal"),
            tr("Stop on the update after which greedy play from the start is the best there is."),
        )
        self.threshold = ParameterForm([_THRESHOLD])
        self._armed = quiet_label()
        self.go = push_button(
            tr("Run to a breakpoint"),
            tr("Run at full speed until a breakpoint is hit."),
            lambda: session.start(flat_out=True),
        )
        self.clear = push_button(
            tr("Clear the breakpoints"),
            tr("Stop for nothing."),
            lambda: session.set_breakpoints(Breakpoints()),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        boxes = (self.entering, self.changing, self.ending, self.optimal)
        for widget in (*boxes, self.threshold, self._armed, self.go, self.clear):
            column.addWidget(widget)
        self.entering.clicked.connect(self._toggle_cell)
        self.changing.clicked.connect(lambda on: self._set(entry=inspector.entry if on else None))
        self.ending.clicked.connect(lambda on: self._set(episode_end=on))
        self.optimal.clicked.connect(lambda on: self._set(optimal_route=on))
        self.threshold.changed.connect(lambda name, value: self._set(error_above=value))
        for signal in (session.changed, inspector.chosen):
            signal.connect(self._show)
        self._show()

    @staticmethod
    def _box(text: str, tooltip: str) -> QCheckBox:
        return describe(QCheckBox(text), text, tooltip)

    def _set(self, **changes: Any) -> None:
        self._session.set_breakpoints(replace(self._session.breakpoints, **changes))

    def _toggle_cell(self) -> None:
        if (cell := self._inspector.cell) is not None:
            self._set(cells=tuple(sorted(set(self._session.breakpoints.cells) ^ {cell})))

    def _show(self) -> None:
        armed, inspector = self._session.breakpoints, self._inspector
        self.entering.setEnabled(
            inspector.cell is not None and self._session.setups[0].algorithm.moves
        )
        self.entering.setChecked(inspector.cell in armed.cells)
        self.changing.setEnabled(inspector.entry is not None)
        self.changing.setChecked(armed.entry is not None and armed.entry == inspector.entry)
        self.ending.setChecked(armed.episode_end)
        self.optimal.setChecked(armed.optimal_route)
        if self.threshold.values()[_THRESHOLD.name] != armed.error_above:
            self.threshold.set_values({_THRESHOLD.name: armed.error_above})
        for button in (self.go, self.clear):
            button.setEnabled(armed != Breakpoints())
        self._armed.setText(self._watched(armed))
        self._armed.setVisible(bool(self._armed.text()))

    def _watched(self, armed: Breakpoints) -> str:
        main = self._session.main
        if main is None:
            return ""
        world, mdp = main.compiled.world, main.compiled.mdp
        places = [world.state_label(cell) for cell in armed.cells if cell < mdp.states]
        state, action = armed.entry or (mdp.states, None)
        if state < mdp.states and (action or 0) < mdp.actions:
            entry = world.state_label(state)
            places.append(
                f"V {entry}" if action is None else f"Q {entry} {world.action_label(action)}"
            )
        return tr("Watching: {places}", places="; ".join(places)) if places else ""
