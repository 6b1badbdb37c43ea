"""A card that shows one learner's values or Q values, with the controls of its header."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gridstudio.core.text import later, tr
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.display import Feature, QView
from gridstudio.drawing.lenses import Lens, look_through
from gridstudio.drawing.weight_lenses import about
from gridstudio.gui.live.cover import Cover
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.header_controls import HeaderButton, HeaderChoice
from gridstudio.gui.panes.views import Pane, QPane, WorldValuesPane
from gridstudio.gui.shell.theme import icon
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.four_maps import FourMaps
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.reference import Reference
from gridstudio.runs.snapshot import Route

_MOST_LAYERS_LISTED = 1024
_ROOMY_CELL = 34  # from this size a cell has its number, unless the user has said otherwise
_FEATURES = {
    Feature.VALUES: ("gradient-horizontal", later("Values: colour each cell by what it is worth.")),
    Feature.ARROWS: ("arrow-right-thin", later("Arrows: the actions that look best so far.")),
    Feature.NUMBERS: ("numeric", later("Numbers: each cell's value, where there is room.")),
    Feature.WIND: ("weather-windy", later("Wind: where it blows, and how hard.")),
    Feature.REWARDS: ("plus-minus-variant", later("Rewards: what goals, pits and others pay.")),
    Feature.VISITS: ("shoe-print", later("Visits: larger discs where the agent has been more.")),
    Feature.GROUPS: ("border-inside", later("Groups and tiles: the cells that share a weight.")),
}
_Q_VIEWS = {
    QView.LOSS: later("Colour each action by what it gives up against the best in its own cell."),
    QView.VALUE: later("Colour each action by its Q value, in the colours of the values."),
    QView.TABLE: later("A row for each state, and a column for each action."),
}


class Heatmap(TitledPane):
    """A pane of one learner's values or Q values, seen through a lens of the user's choice."""

    lens_changed = Signal()

    def __init__(self, pane: Pane) -> None:
        super().__init__(tr(pane.title), pane)
        self.pane, self._viewport = pane, pane.viewport
        self.numbers_chosen = False  # or else they come and go with the size of the cells
        self.pinned = False  # if so, its layout decides what it shows, and it has no controls
        self._has_groups = False
        self._listed_for: CompiledWorld | None = None
        self.features: dict[Feature, HeaderButton] = {}
        self.q_views: HeaderChoice | None = None
        self._for_grids: QWidget | None = None
        if isinstance(pane, WorldValuesPane):
            self._for_grids = self._feature_buttons()
        elif isinstance(pane, QPane):
            self._for_grids = self.q_views = self._q_choice()
        self.layers = HeaderChoice(
            tr("What the agent holds"),
            tr("Each set of flowers and keys has its own table. Choose which the heatmaps show."),
            "bag-personal-outline",
        )
        self.layers.chosen.connect(
            lambda index: self._viewport.choose_layer(index - 1 if index else None)
        )
        self.lenses = HeaderChoice(
            tr("What this pane shows"),
            tr("Show what is learned, the exact answer, the error, visits, or wrong actions."),
        )
        self.lenses.set_items([tr(lens.value) for lens in Lens])
        self.lenses.chosen.connect(self._refocus)
        self.as_graph = HeaderButton(
            tr("Draw as a graph"),
            tr("Draw the states as nodes and arrows, and not by their coordinates."),
            "graph-outline",
        )
        self.as_graph.setCheckable(True)
        self.as_graph.clicked.connect(self._viewport.draw_as_graph)
        for control in filter(None, (self._for_grids, self.as_graph, self.layers, self.lenses)):
            self.add_control(control)
        self.layers.hide()
        self.lock = HeaderButton(
            tr("Lock the colours"),
            tr("Lock the colour scale, so that a colour keeps its value from run to run."),
            "lock-open-variant-outline",
        )
        self.lock.setParent(pane)
        self.lock.setCheckable(True)
        self.lock.clicked.connect(self._lock)
        self.lock.toggled.connect(
            lambda locked: self.lock.setIcon(
                icon("lock" if locked else "lock-open-variant-outline")
            )
        )
        pane.set_scale(self._viewport.scales[self.lens])
        pane.resized.connect(self._follow_pane)
        self._viewport.changed.connect(self._follow_pane)
        self._viewport.subject_changed.connect(self._suit_subject)
        self._suit_subject()
        self._follow_pane()

    @property
    def note(self) -> str:
        return " · ".join(filter(None, (super().note, self.pane.note)))

    @property
    def lens(self) -> Lens:
        return list(Lens)[self.lenses.index]

    def set_lens(self, lens: Lens) -> None:
        if not self.pinned:
            self.lenses.choose(list(Lens).index(lens))

    def pin(self, lens: Lens) -> None:
        self.set_lens(lens)
        self.pinned = True
        self.set_features(self.pane.display.features | {Feature.NUMBERS}, numbers_chosen=True)
        self.lenses.hide()
        self._suit_subject()

    def offer_lenses(self, offers: Callable[[Lens], bool]) -> None:
        for index, lens in enumerate(Lens):
            self.lenses.set_offered(index, offers(lens))

    def set_features(self, features: frozenset[Feature], numbers_chosen: bool) -> None:
        """Show just these layers, if this card has buttons for them."""
        self.numbers_chosen = numbers_chosen
        for feature, button in self.features.items():
            button.setChecked(feature in features)
        self._follow_pane()

    def show_run(
        self,
        run: RunFrame | None,
        reference: Reference | None,
        cover: Cover | None,
        racer: int | None = None,
        race: tuple[Route | None, ...] = (),
        maps: FourMaps | None = None,
    ) -> None:
        """Show a run. A `racer` has the colour of that index; `race` is every racer's route."""
        pane, by_action = self.pane, isinstance(self.pane, QPane)
        snapshot, note = None, ""
        if run and cover and cover.hides(self.lens, run, by_action):
            note = cover.note
        elif run and not pane.tabular:
            snapshot, note = look_through(self.lens, run, reference, by_action, maps)
        elif run and run.listed:
            listed = replace(run, snapshot=run.listed)
            snapshot, note = look_through(self.lens, listed, reference, by_action, maps)
        if maps and snapshot and self.lens.needs_fits and not self.pinned:
            note = " · ".join(filter(None, (about(self.lens, maps), note)))
        is_final = self.lens.needs_weights and note != tr("solving…")
        pane.notice = note if snapshot is None and is_final else ""
        if run and pane.kind.shows_agent:
            # Whatever the lens, and even with nothing to colour, the agent is in its world.
            own = run.snapshot
            snapshot = replace(
                snapshot or replace(own, blank=True), agent=own.agent, trail=own.trail
            )
            snapshot = replace(snapshot, route=None, race=race) if race else snapshot
        pane.awaits_run, pane.note = not note, "" if pane.notice else note or self._picked(run)
        if run and self._has_groups != (run.snapshot.tables.groups is not None):
            self._has_groups = not self._has_groups
            self._suit_subject()
        pane.set_display(racer=racer)
        pane.show_snapshot(snapshot)
        self._list_layers(run)
        self._follow_pane()

    def _picked(self, run: RunFrame | None) -> str:
        """What is picked up in the table on show, unless the title says so."""
        region = run.snapshot.region if run and not run.beside else None
        if not run or not region or not (region.layer or self._viewport.layer is not None):
            return ""
        return run.compiled.space.layer_label(region.layer)

    def _feature_buttons(self) -> QWidget:
        row = QHBoxLayout(holder := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(1)
        for feature, (glyph, tooltip) in _FEATURES.items():
            button = self.features[feature] = HeaderButton(tr(feature.value), tr(tooltip), glyph)
            button.setCheckable(True)
            button.setChecked(feature in self.pane.display)
            button.toggled.connect(partial(self._show_feature, feature))
            row.addWidget(button)
        self.features[Feature.NUMBERS].clicked.connect(self._choose_numbers)
        return holder

    def _show_feature(self, feature: Feature, shown: bool) -> None:
        features = self.pane.display.features
        self.pane.set_display(features=features | {feature} if shown else features - {feature})
        self._place_lock()

    def _choose_numbers(self) -> None:
        self.numbers_chosen = True

    def _q_choice(self) -> HeaderChoice:
        choice = HeaderChoice(
            tr("How Q is drawn"), tr("Show each cell's best action, the Q values, or a table.")
        )
        choice.set_items([tr(view.value) for view in _Q_VIEWS], list(map(tr, _Q_VIEWS.values())))
        choice.chosen.connect(self._show_q)
        self.pane.set_display(q=QView.LOSS)
        return choice

    def _show_q(self, index: int) -> None:
        self.pane.set_display(q=list(_Q_VIEWS)[index])
        self._viewport.region_changed.emit()

    def _refocus(self) -> None:
        self.pane.show_snapshot(None)
        self.pane.set_scale(self._viewport.scales[self.lens])
        self.lens_changed.emit()

    def _lock(self, locked: bool) -> None:
        self.pane.scale.locked = locked
        self.pane.scale.reset()
        self._viewport.changed.emit()

    def _suit_subject(self) -> None:
        """Offer only the controls that mean something for the way that the world is drawn."""
        viewport, subject = self._viewport, self._viewport.subject
        axes = subject if isinstance(subject, StateAxes) else None
        if self._for_grids:
            has_cells = viewport.world.has_map or bool(axes and axes.bandit is None)
            self._for_grids.setVisible(has_cells and not self.pinned)
        of_axes = {Feature.VALUES, Feature.NUMBERS}
        of_axes |= {Feature.ARROWS, Feature.GROUPS} if axes and axes.upright else set()
        for feature, button in self.features.items():
            is_idle = feature is Feature.GROUPS and not self._has_groups
            button.setVisible((axes is None or feature in of_axes) and not is_idle)
        is_second = isinstance(self.pane, QPane) or (self.pinned and not self.pane.kind.shows_agent)
        self.as_graph.setVisible(viewport.has_two_drawings and not is_second)
        self.as_graph.setChecked(axes is None)

    def _follow_pane(self) -> None:
        geometry = self.pane.cell_geometry()
        if self.features and not self.numbers_chosen:
            roomy = geometry is None or geometry.cell >= _ROOMY_CELL
            self.features[Feature.NUMBERS].setChecked(roomy)
        self._place_lock()

    def _place_lock(self) -> None:
        place = self.pane.lock_place()
        self.lock.setVisible(place is not None)
        self.lock.setChecked(self.pane.scale.locked)
        if place is not None:
            self.lock.setGeometry(place)

    def _list_layers(self, run: RunFrame | None) -> None:
        if run is None:
            return
        if run.compiled is not self._listed_for:
            self._listed_for, space = run.compiled, run.compiled.space
            listed = range(min(space.layers, _MOST_LAYERS_LISTED) if space.layers > 1 else 0)
            items = [tr("What the agent holds on its way there"), *map(space.layer_label, listed)]
            if items != self.layers.texts:
                if self.layers.texts:
                    self._viewport.choose_layer(None)
                self.layers.set_items(items)
        chosen = self._viewport.layer
        index = 0 if chosen is None or chosen + 1 >= len(self.layers.texts) else chosen + 1
        if index != self.layers.index:
            self.layers.show_index(index)
        self.layers.setVisible(len(self.layers.texts) > 1 and not run.beside)
