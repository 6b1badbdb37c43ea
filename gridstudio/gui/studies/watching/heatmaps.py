"""A watched program's values and Q values, beside the exact ones."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gridstudio.api.watch_views import exact_in, learned_in
from gridstudio.core.text import tr
from gridstudio.drawing.scale import ColourScale
from gridstudio.gui.document import Document
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import Pane, QPane, ValuesPane, WorldValuesPane
from gridstudio.runs.reference import Reference
from gridstudio.studies.watching.frames import ProgramFrame, ProgramStatus, WatchSubject
from gridstudio.studies.watching.watched_world import Shown


class WatchedHeatmaps(QWidget):
    """Four panes, which are zoomed and pointed at together, and share their colours."""

    def __init__(self, subject: WatchSubject, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.subject, self.layer = subject, 0
        self._document = Document(subject.world.drawn, self)
        self.viewport = Viewport(self._document, self)
        self._learned: Shown | None = None
        self._exact: Shown | None = None
        self._exact_layer = -1
        self._scale, self._cards = ColourScale(), dict[Pane, TitledPane]()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(6, 6, 6, 6)
        self.values = self._add(WorldValuesPane, tr("Your values"))
        self.exact_values = self._add(ValuesPane, tr("Exact values"))
        self.q = self._add(QPane, tr("Your Q values"))
        self.exact_q = self._add(QPane, tr("Exact Q values"))
        self.viewport.region_changed.connect(self._show_all)
        self.show_exact(None, tr("solving…"))

    def _add(self, kind: type[Pane], title: str) -> Pane:
        pane = kind(self.viewport)
        pane.awaits_run = False
        pane.setAccessibleName(title)
        pane.set_scale(self._scale)
        card = TitledPane(title, pane)
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        card.setMinimumSize(200, 150)
        card.enlarge_requested.connect(self._toggle_enlarged)
        self._grid.addWidget(card, *divmod(len(self._cards), 2))
        self._cards[pane] = card
        return pane

    def _toggle_enlarged(self, chosen: TitledPane) -> None:
        enlarge = not any(card.isHidden() for card in self._cards.values())
        for card in self._cards.values():
            card.setVisible(card is chosen or not enlarge)
            card.set_enlarged(card is chosen and enlarge)

    def set_subject(self, subject: WatchSubject) -> None:
        """Follow a scheduled edit of the world."""
        self.subject, self._learned = subject, None
        self._document.open(subject.world.drawn)
        self.show_exact(None, tr("solving…"))

    def show_exact(self, reference: Reference | None, note: str) -> None:
        self._exact = exact_in(reference) if reference else None
        for pane in (self.exact_values, self.exact_q):
            self._cards[pane].set_note(note)
        self._show_all()

    def show_frame(self, frame: ProgramFrame, ringed: tuple[int, int | None] | None = None) -> None:
        """Show a moment. The last update has a ring round it, or else the entry `ringed`."""
        learned, world = learned_in(frame, self.subject), self.subject.world
        is_first = self._learned is None
        self._learned = learned._replace(updated=ringed) if ringed else learned
        self.layer = world.layer_of(ringed[0] if ringed else frame.focus)
        if is_first or frame.status is not ProgramStatus.RUNNING:
            self.viewport.slicer.go_to(ringed[0] if ringed else frame.focus)
        of_values, of_q = self._layer_note(), ""
        if frame.entries is None:
            of_values = tr("no table yet")
        elif frame.entries.ndim == 1:
            of_q = tr("derived by one-step lookahead")
        self._cards[self.values].set_note(of_values)
        self._cards[self.q].set_note(of_q)
        self._show(self._learned, self.values, self.q)
        if self.layer != self._exact_layer:
            self._show_all()

    def _layer_note(self) -> str:
        world = self.subject.world
        space = world.drawn.space
        return space.layer_label(self.layer) if space.layers > 1 else ""

    def _show_all(self) -> None:
        self._show(self._learned, self.values, self.q)
        self._show(self._exact, self.exact_values, self.exact_q)
        self._exact_layer = self.layer

    def _show(self, shown: Shown | None, *panes: Pane) -> None:
        snapshot = shown and self.subject.world.snapshot(shown, self.viewport.region(), self.layer)
        for pane in panes:
            pane.show_snapshot(snapshot)
