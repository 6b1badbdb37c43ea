"""Choosing an experiment's worlds: which ones, in what sizes, and with what rules."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from gridstudio.api.swept_worlds import parse_sizes, rule_combinations, sweep_worlds
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr
from gridstudio.files.worlds.loading import map_suffixes
from gridstudio.files.worlds.presets import PRESETS, preset_summary
from gridstudio.gui.storage.choosing import choose_to_read
from gridstudio.gui.studies.experiments.value_grid import ValueGrid
from gridstudio.gui.widgets.controls import describe, text_label
from gridstudio.studies.experiments.plan import as_lists
from gridstudio.studies.experiments.worlds import SweptWorld, check_worlds, rules_of
from gridstudio.world.edits import World
from gridstudio.world.generators.catalogue import GENERATORS
from gridstudio.world.rules import RULES

Source = str | Path | None  # a preset or a generator, a file, or the main window's world
_USUAL_SIZES = "11, 21, 31"


class WorldsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.options: dict[Source, QAction] = {}
        self._own_rules: list[Parameter] = []
        self.button = describe(
            QPushButton(), tr("Worlds"), tr("Tick each world to run the experiment in.")
        )
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.setMenu(menu := QMenu(self.button))
        self._add(menu, None, tr("This world")).setChecked(True)
        generated, self._presets = menu.addMenu(tr("Generated")), menu.addMenu(tr("Presets"))
        for name, generator in GENERATORS.items():
            self._add(generated, name, tr(generator.title))
        self._presets.aboutToShow.connect(self._list_presets)
        menu.addAction(tr("Add a file…"), self._choose_file)
        menu.addSeparator()
        self.sizes = describe(
            QLineEdit(_USUAL_SIZES), tr("Sizes"), tr("Of the generated worlds, as in 11, 21x31.")
        )
        self._sizes_label = text_label(tr("Sizes"))
        self.rules = ValueGrid(tr("unchanged"), tr("More rules"))

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        grid.addWidget(self.button, 0, 0, 1, 2)
        grid.addWidget(self._sizes_label, 1, 0)
        grid.addWidget(self.sizes, 1, 1)
        grid.addWidget(self.rules, 2, 0, 1, 2)
        self.sizes.textEdited.connect(self.changed)
        self.rules.changed.connect(self.changed)

    @property
    def sources(self) -> list[Source]:
        return [source for source, option in self.options.items() if option.isChecked()]

    def suit(self, world: World) -> None:
        """Begin again from this world alone, with its own rules."""
        self._own_rules = rules_of(world)
        for source, option in self.options.items():
            option.setChecked(source is None)
        self.rules.suggest({})
        self._show()

    def count(self) -> int:
        """Return how many worlds there are. Raises InputError if something typed is wrong."""
        if not self.sources:
            raise InputError(tr("Give at least one world."))
        sizes = len(parse_sizes(self.sizes.text())) if self._generates else 1
        lists = as_lists(self.rules.values())
        worlds = sum(sizes if source in GENERATORS else 1 for source in self.sources)
        check_worlds(worlds * math.prod(map(len, lists.values())))
        return worlds * len(rule_combinations(self._offered, lists))

    def maker(self, world: World, seed: int) -> Callable[[], list[SweptWorld]]:
        """Return a function that makes the worlds, for another thread to call."""
        sources = [world.copy() if source is None else source for source in self.sources]
        sizes, rules = self.sizes.text() if self._generates else None, self.rules.values()
        return lambda: sweep_worlds(sources, sizes, rules, seed)[0]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._name_worlds()

    @property
    def _generates(self) -> bool:
        return any(source in GENERATORS for source in self.sources)

    @property
    def _offered(self) -> list[Parameter]:
        return self._own_rules if self.sources == [None] else list(RULES)

    def _add(self, menu: QMenu, source: Source, text: str) -> QAction:
        option = self.options[source] = menu.addAction(text.replace("&", "&&"))
        option.setCheckable(True)
        option.triggered.connect(self._show)
        return option

    def _list_presets(self) -> None:
        for name in PRESETS:
            if name not in self.options:
                self._add(self._presets, name, tr(preset_summary(name).title))

    def _choose_file(self) -> None:
        kinds = dict.fromkeys(map_suffixes(), tr("Worlds and maps"))
        choose_to_read(self, tr("Add a world to the experiment"), kinds, self._add_file)

    def _add_file(self, path: Path) -> None:
        option = self.options.get(path) or self._add(self.button.menu(), path, path.name)
        option.setChecked(True)
        self._show()

    def _name_worlds(self) -> None:
        names = [self.options[source].text() for source in self.sources]
        text, room = ", ".join(names), self.button.width() - 3 * self.fontMetrics().height()
        fits = 0 < self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width() <= room
        self.button.setText(text if fits else tr("Worlds: {count}", count=len(names)))

    def _show(self) -> None:
        self._name_worlds()
        for widget in (self._sizes_label, self.sizes):
            widget.setVisible(self._generates)
        self.rules.offer([replace(each, advanced=each.name != "gamma") for each in self._offered])
        self.changed.emit()
