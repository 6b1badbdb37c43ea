"""The rules of the world being edited."""

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gridstudio.core.limits import MAX_STATES
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.widgets.controls import quiet_label
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.world.cells import Effect, Kind, kinds_with
from gridstudio.world.compile import most_flowers
from gridstudio.world.edits import Edit, SetRules
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import RULES

_COUNT_DELAY_MS = 80


class RulesPanel(QWidget):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._grid_form = ParameterForm(RULES)
        self._table_form = ParameterForm([rule for rule in RULES if rule.name == "gamma"])
        self.states = quiet_label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.states)
        for form in (self._grid_form, self._table_form):
            layout.addWidget(form, 1)
            form.changed.connect(self._set_rule)
        # Counting looks at every cell, which a brush stroke must not wait for.
        self._recount = QTimer(self, singleShot=True, interval=_COUNT_DELAY_MS)
        self._recount.timeout.connect(self._count)
        document.opened.connect(self._show_world)
        document.edited.connect(self._follow)
        self._show_world()

    @property
    def form(self) -> ParameterForm:
        return self._grid_form if self._document.world.has_map else self._table_form

    def _set_rule(self, name: str, value: Value) -> None:
        rules = self._document.world.rules.changed(**{name: value})
        title = tr("Change {setting}", setting=tr(self.form.fields[name].parameter.label))
        self._document.edit(SetRules(rules), title, self.form.gesture)

    def _show_world(self) -> None:
        for form in (self._grid_form, self._table_form):
            form.setVisible(form is self.form)
        self.form.set_values(self._document.world.rules.as_dict())
        self._count()

    def _follow(self, edit: Edit) -> None:
        rules = self._document.world.rules.as_dict()
        shown = self.form.values()
        if changed := {name: rules[name] for name in shown if shown[name] != rules[name]}:
            self.form.set_values(changed)
        if not self._recount.isActive():
            self._recount.start()

    def _count(self) -> None:
        world = self._document.world
        if not isinstance(world, GridWorld):
            self.states.setText(tr("States: {count:,}", count=world.space.size))
            return
        kinds = world.kinds.copy()
        counts = {kind: int(np.count_nonzero(kinds == kind.value)) for kind in Kind}
        absent = [kind.reward_rule for kind in Kind if not counts[kind]]
        flowers = sum(counts[kind] for kind in kinds_with(Effect.PICK_UP))
        self.form.fold(absent if flowers else [*absent, "flowers"])
        cells = kinds.size - sum(counts[kind] for kind in kinds_with(Effect.BLOCK, Effect.FALL))
        flowers = flowers if world.rules.flowers == "once" else 0
        if flowers > most_flowers(kinds.size):
            text = tr("Flowers take the states past the limit of {limit:,}.", limit=MAX_STATES)
        elif flowers:
            text = tr(
                "States: {count:,} = {cells:,} cells × {sets:,} flower sets",
                count=cells << flowers,
                cells=cells,
                sets=1 << flowers,
            )
        else:
            text = tr("States: {count:,}", count=cells)
        self.states.setText(text)
