"""A card that shows one learner's values or Q values, with the controls of its header."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from gridstudio.core.text import tr
from gridstudio.drawing.lenses import Lens, look_through
from gridstudio.gui.live.cover import COVERED, Cover
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.views import Pane, QPane
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.reference import Reference
from gridstudio.runs.snapshot import Route

_MOST_LAYERS_LISTED = 1024


def _header_box(name: str, tooltip: str) -> QComboBox:
    box = describe(QComboBox(frame=False), name, tooltip)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return box


class Heatmap(TitledPane):
    """A pane of one learner's values or Q values, seen through a lens of the user's choice."""

    lens_changed = Signal()

    def __init__(self, pane: Pane) -> None:
        super().__init__(tr(pane.title), pane)
        self.pane = pane
        self.layers = _header_box(
            tr("Flowers picked"),
            tr("Each set of picked flowers has its own table. Choose which the heatmaps show."),
        )
        self.layers.activated.connect(
            lambda index: pane.viewport.choose_layer(index - 1 if index else None)
        )
        self.add_control(self.layers)
        self.layers.hide()
        self._listed_for: CompiledWorld | None = None
        self.lenses = _header_box(
            tr("What this pane shows"),
            tr("Show what is learned, the exact answer, the error, visits, or wrong actions."),
        )
        self.lenses.addItems([tr(lens.value) for lens in Lens])
        self.lenses.currentIndexChanged.connect(self._refocus)
        self.add_control(self.lenses)
        pane.set_scale(pane.viewport.scales[self.lens.scale])

    @property
    def lens(self) -> Lens:
        return list(Lens)[self.lenses.currentIndex()]

    def set_lens(self, lens: Lens) -> None:
        self.lenses.setCurrentIndex(list(Lens).index(lens))

    def _refocus(self) -> None:
        self.pane.show_snapshot(None)
        self.pane.set_scale(self.pane.viewport.scales[self.lens.scale])
        self.lens_changed.emit()

    def show_run(
        self,
        run: RunFrame | None,
        reference: Reference | None,
        cover: Cover | None,
        racer: int | None = None,
        race: tuple[Route | None, ...] = (),
    ) -> None:
        """Show a run. A `racer` has the colour of that index; `race` is every racer's route."""
        by_action = isinstance(self.pane, QPane)
        snapshot, note = None, ""
        if run and cover and cover.hides(self.lens, run, by_action):
            note = tr(COVERED)
        elif run:
            snapshot, note = look_through(self.lens, run, reference, by_action)
        if snapshot and race:
            snapshot = replace(snapshot, route=None, race=race)
        self.pane.awaits_run = not note
        self.pane.show_snapshot(snapshot)
        self.set_note(note)
        self._list_layers(run)

    def _list_layers(self, run: RunFrame | None) -> None:
        if run is None or run.compiled is self._listed_for:
            return
        self._listed_for, space = run.compiled, run.compiled.space
        layers = space.layers
        listed = range(min(layers, _MOST_LAYERS_LISTED) if layers > 1 else 0)
        items = [tr("Follow the agent"), *map(space.layer_label, listed)]
        if items != [self.layers.itemText(index) for index in range(self.layers.count())]:
            self.layers.clear()
            self.layers.addItems(items)
            self.pane.viewport.choose_layer(None)
        self.layers.setVisible(layers > 1)
