"""Arranging the window as a page asks, and putting it back as the user had it."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gridstudio.drawing.display import Display
from gridstudio.gui.debugger.pointing import Pointing
from gridstudio.gui.debugger.step_strip import StepStrip
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.gui.live.pane_area import PaneArea
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.speed import SpeedControl
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.shell.status import StatusLine
from gridstudio.gui.side_panel import SidePanel
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.view_choices import Feature, Lens, PaneLayout, QView
from gridstudio.studies.teaching.lesson import Page, PageLook, Part


class Parts(NamedTuple):
    """The parts of the window that a lesson arranges."""

    pane_area: PaneArea
    viewport: Viewport
    speed: SpeedControl
    palette: QWidget
    side: SidePanel
    strip: StepStrip
    status: StatusLine
    pointing: Pointing


class _Before(NamedTuple):
    layout: PaneLayout
    q: QView
    rules_unfolded: bool


def page_lens(page: Page) -> Lens:
    return Lens[page.lens.upper().replace("-", "_")]


class Staging:
    def __init__(self, session: Session, parts: Parts) -> None:
        self._session, self._parts = session, parts
        self._before: _Before | None = None  # while a page has the window
        # What each card showed before, with whether the user had chosen its numbers.
        self._cards: dict[Heatmap, tuple[Lens, frozenset[Feature], bool]] = {}
        self._hid_side = False

    def begin(self, page: Page) -> None:
        """Start a page's learners afresh, on the world that the document holds."""
        session = self._session
        self._parts.side.leave_inspection()
        session.reset([Setup(*learner) for learner in page.learners])
        session.set_breakpoints(Breakpoints())
        self._parts.speed.set_rate(page.speed)
        if page.begin:
            session.start(flat_out=True, **page.begin)

    def remember(self) -> None:
        """Note how the user has the window, unless a page has it already."""
        area, rules = self._parts.pane_area, self._parts.side.rules
        if self._before is None:
            self._before = _Before(area.chosen_layout, self._q_view, rules.unfold.isChecked())
        for card in area.heatmaps:
            shown = card.lens, card.pane.display.features, card.numbers_chosen
            self._cards.setdefault(card, shown)

    def arrange(self, page: Page, hiding: bool = True) -> None:
        """Show what a page shows. Without `hiding`, every control stays, as its author needs."""
        area, viewport, view = self._parts.pane_area, self._parts.viewport, page.view
        self.remember()
        area.choose_layout(view.layout)
        self.remember()  # the cards that this layout has brought
        if viewport.has_two_drawings and viewport.draws_graph != view.graph:
            viewport.draw_as_graph(view.graph)
        # The exact values stay what they are, beside the learned ones.
        for card in area.heatmaps[: 1 if area.layout_on_show is PaneLayout.EXACT else None]:
            card.set_lens(page_lens(page))
        for card in area.heatmaps:
            users = self._cards[card][1:]
            card.set_features(*(users if view.layers is None else (view.layers, True)))
        self._choose_q(view.q)
        self._parts.side.rules.unfold.setChecked(True)
        self._hide(view.hidden if hiding else ())

    def restore(self) -> None:
        """Put the window back as it was before the first page."""
        if (before := self._before) is None:
            return
        self._hide(())
        self._parts.pane_area.choose_layout(before.layout)
        for card, (lens, features, numbers_chosen) in self._cards.items():
            card.set_lens(lens)
            card.set_features(features, numbers_chosen)
        self._choose_q(before.q)
        self._parts.side.rules.unfold.setChecked(before.rules_unfolded)
        self._before, self._cards = None, {}

    def take_over(self, old: "Staging") -> None:
        self._before = old._before

    def look_on_show(self, hidden: frozenset[Part]) -> tuple[Lens, PageLook]:
        """Return the lens and the view of a page that would look as the window does now."""
        area, viewport = self._parts.pane_area, self._parts.viewport
        card, usual = area.values, Display().features
        layers = card.pane.display.features
        if not card.numbers_chosen:  # they come and go with the size of the cells
            layers |= {Feature.NUMBERS}
        graph = viewport.has_two_drawings and viewport.draws_graph
        chosen = None if layers == usual else layers
        return card.lens, PageLook(area.layout_on_show, chosen, self._q_view, graph, hidden)

    @property
    def _q_view(self) -> QView:
        return self._parts.pane_area.q.pane.display.q

    def _choose_q(self, view: QView) -> None:
        if choice := self._parts.pane_area.q.q_views:
            choice.choose(list(QView).index(view))

    def _hide(self, hidden: Collection[Part]) -> None:
        parts, side = self._parts, self._parts.side
        had_setup = side.isTabVisible(0)
        side.hide_parts(hidden)
        if not had_setup:
            side.leave_inspection()  # it was in front only for want of the first tab
        parts.strip.set_shows_update(Part.EQUATION not in hidden)
        parts.strip.setVisible(Part.STEP not in hidden)
        parts.pane_area.set_shows_progress(Part.PROGRESS not in hidden)
        parts.status.shows_score = Part.SCORE not in hidden
        if side.is_empty and not side.isHidden():
            self._hid_side = True
            side.hide()
        elif self._hid_side and not side.is_empty:
            self._hid_side = False
            side.show()
