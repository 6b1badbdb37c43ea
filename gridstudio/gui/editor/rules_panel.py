"""The rules of the world being edited."""

from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gridstudio.core.limits import MAX_STATES
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.editor.table_constants import TableConstants
from gridstudio.gui.widgets.controls import FoldButton, quiet_label
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.world.cells import Effect, Kind, kinds_with
from gridstudio.world.compile import most_flowers
from gridstudio.world.edits import Edit, Replace, SetRules
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import RULES

_COUNT_DELAY_MS = 80


class RulesPanel(QWidget):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.discount = ParameterForm([rule for rule in RULES if rule.name == "gamma"])
        self.form = ParameterForm([rule for rule in RULES if rule.name != "gamma"])
        self.constants = TableConstants(document)
        self.unfold = FoldButton(
            tr("World rules"), tr("Show what the world pays and how it moves.")
        )
        self.states = quiet_label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.discount, self.unfold, self.form, self.constants, self.states):
            layout.addWidget(widget)
        for form in self._forms:
            form.changed.connect(partial(self._set_rule, form))
        self.unfold.toggled.connect(self._arrange)
        # Counting looks at every cell, which a brush stroke must not wait for.
        self._recount = QTimer(self, singleShot=True, interval=_COUNT_DELAY_MS)
        self._recount.timeout.connect(self._count)
        document.opened.connect(self._show_world)
        document.edited.connect(self._follow)
        self._show_world()

    @property
    def _forms(self) -> tuple[ParameterForm, ParameterForm]:
        return self.discount, self.form

    def _set_rule(self, form: ParameterForm, name: str, value: Value) -> None:
        rules = self._document.world.rules.changed(**{name: value})
        title = tr("Change {setting}", setting=tr(form.fields[name].parameter.label))
        self._document.edit(SetRules(rules), title, form.gesture)

    def _arrange(self) -> None:
        on_grid, built = self._document.world.has_map, self.constants.follow()
        self.unfold.setVisible(on_grid or built)
        self.constants.setVisible(built and self.unfold.isChecked())
        self.form.setVisible(on_grid and self.unfold.isChecked())
        self.states.setVisible(not on_grid or self.unfold.isChecked())

    def _show_world(self) -> None:
        self._arrange()
        for form in self._forms:
            form.set_values(self._document.world.rules.as_dict())
        self._count()

    def _follow(self, edit: Edit) -> None:
        if isinstance(edit, Replace):
            self._arrange()
        rules = self._document.world.rules.as_dict()
        for form in self._forms:
            shown = form.values()
            if changed := {name: rules[name] for name in shown if shown[name] != rules[name]}:
                form.set_values(changed)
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
        space = world.space
        cells = kinds.size - sum(counts[kind] for kind in kinds_with(Effect.BLOCK, Effect.FALL))
        if len(space.pickups) > most_flowers(space):
            text = tr(
                "Flowers and keys take the states past the limit of {limit:,}.", limit=MAX_STATES
            )
        elif space.layers > 1:
            text = tr(
                "States: {count:,}. Each of {cells:,} cells counts {sets:,} times, since it "
                "matters what the agent has already picked up.",
                count=cells * space.layers,
                cells=cells,
                sets=space.layers,
            )
        else:
            text = tr("States: {count:,}", count=cells)
        self.states.setText(text)
