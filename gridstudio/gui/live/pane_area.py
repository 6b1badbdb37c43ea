"""The live panes: which ones are on show, and what each is given to draw."""

import time
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from gridstudio.algorithms.on_policy.reinforce import Reinforce
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.lenses import Lens
from gridstudio.drawing.weight_lenses import FOUR_MAPS, error_of, numbers_alike, title_of
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.gui.live.progress import connect_progress
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.weight_cards import UnitsCard, WeightsCard
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.pane_grid import PaneGrid
from gridstudio.gui.panes.progress_card import ProgressCard
from gridstudio.gui.panes.progress_plot import ProgressPlot
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import Pane, QPane, ValuesPane, WorldPane, WorldValuesPane
from gridstudio.gui.shell.commands import Command
from gridstudio.runs.four_maps import MOST_STATES
from gridstudio.runs.live.frames import Beside, RunFrame
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.live.viewer import MOST_BESIDE, SWEEPS_BESIDE
from gridstudio.runs.reference import Reference
from gridstudio.runs.view_choices import PaneLayout
from gridstudio.runs.workings import UnitsWanted, replays

_GALLERY_SECONDS = 0.1


class PaneArea(PaneGrid):
    """Cards are made when a layout first needs them, and then kept with their settings."""

    def __init__(self, session: Session, analysis: Analysis, viewport: Viewport) -> None:
        super().__init__()
        self._session, self.analysis, self._viewport = session, analysis, viewport
        self.chosen_layout = PaneLayout.USUAL
        self.heatmaps: list[Heatmap] = []  # those on show
        self._made: dict[tuple[type[Pane], object], Heatmap] = {}
        self._plan: object = None  # what the panes on show were chosen for
        self._beside = Beside.NOTHING
        self._shows_progress = True
        self.plot = ProgressPlot()
        connect_progress(self.plot, session, analysis)
        self.progress = ProgressCard(self.plot, self)
        self._plain_world = WorldPane(viewport)
        self.world = TitledPane(tr("World"), self._plain_world, self)
        self.world.hide()
        self.q = self._heatmap(QPane)
        self.units, self.weights = UnitsCard(self), WeightsCard(self)
        for card in (self.units, self.weights):
            card.hide()
        self._led_to = PaneLayout.USUAL  # the layout that goes with the representation
        self._galleries_due = 0.0
        self.units.page_changed.connect(self._ask_for_extras)
        viewport.slicer.changed.connect(self._ask_for_extras)
        viewport.region_changed.connect(self._ask_for_region)
        viewport.subject_changed.connect(self._ask_for_region)
        viewport.subject_changed.connect(self.place)
        viewport.subject_changed.connect(self._ask_for_extras)
        viewport.hovered.connect(self._point)
        session.setups_changed.connect(self._name_runs)
        session.document.opened.connect(self._leave_side_by_side)
        session.restarted.connect(self._start_afresh)
        session.frame_ready.connect(self._show_frame)
        analysis.changed.connect(self._show_frame)
        self._start_afresh()

    @property
    def racing(self) -> bool:
        return len(self._session.setups) > 1

    @property
    def values(self) -> Heatmap:
        """The card of the first learner's values."""
        return self.heatmaps[0]

    @property
    def world_pane(self) -> Pane:
        """The pane in which the world itself is drawn."""
        return self._plain_world if self.world in self.panes else self.values.pane

    @property
    def current(self) -> TitledPane:
        """The enlarged pane, or the one with the focus; failing those, the values."""
        focused = self.window().focusWidget()
        holder = next((card for card in self.panes if focused and card.isAncestorOf(focused)), None)
        return self.enlarged or holder or self.values

    @property
    def layout_on_show(self) -> PaneLayout:
        """The chosen layout, unless it would have an empty pane."""
        return self.chosen_layout if self._suits(self.chosen_layout) else PaneLayout.USUAL

    def offers(self, lens: Lens) -> bool:
        """Whether a lens has anything to show of these learners."""
        if lens is Lens.REPLAY:
            return any(replays(each.algorithm, each.parameters) for each in self._session.setups)
        kept = (each.algorithm.representation(each.parameters) for each in self._session.setups)
        return not lens.needs_weights or not all(each.is_table for each in kept)

    def commands(self) -> list[Command]:
        def command(number: int, layout: PaneLayout) -> Command:
            title, tooltip, icon = layout.value
            return Command(
                f"layout.{layout.name.lower()}",
                tr(title),
                f"{tr(title)}. {tr(tooltip)}",
                f"Ctrl+Shift+F{number}",
                partial(self.choose_layout, layout),
                icon,
                partial(self._suits, layout),
                lambda: self.layout_on_show is layout,
                occasional=layout.needs_weights,
            )

        return [command(*each) for each in enumerate(PaneLayout, 1)]

    def choose_layout(self, layout: PaneLayout) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.chosen_layout = layout
        if self.enlarged:
            self.toggle_enlarged(self.enlarged)
        self._show_frame()
        if had_focus:
            self.world_pane.setFocus()

    def set_shows_progress(self, shown: bool) -> None:
        if shown != self._shows_progress:
            self._shows_progress, self._plan = shown, None
            self._show_frame()
        self.place()

    def take_over(self, closed: "PaneArea") -> None:
        """Show the Q values as a window that has closed did."""
        if self.q.q_views and closed.q.q_views:
            self.q.q_views.choose(closed.q.q_views.index)

    def _leave_side_by_side(self) -> None:
        """What stood side by side belonged to the last world."""
        if self.chosen_layout is PaneLayout.SIDE_BY_SIDE:
            self.choose_layout(PaneLayout.USUAL)

    def _follow_representation(self) -> None:
        """Turn to the layout that says most of it, unless the user has chosen another."""
        setup, layout = self._session.setups[0], PaneLayout.USUAL
        representation = setup.algorithm.representation(setup.parameters)
        if not representation.is_table and setup.algorithm.state.by_action:
            layout = PaneLayout.UPDATE  # its fits follow its policy, and say little at first
        elif not representation.is_table:
            is_large = self._session.document.world.space.places > MOST_STATES
            has_fits = not (representation.is_network or is_large or _learns_policy(setup))
            layout = PaneLayout.FITS if has_fits else PaneLayout.FEATURES
        if layout is not self._led_to and self.chosen_layout is self._led_to:
            self.chosen_layout, self.units.page = layout, 0
        self._led_to = layout

    def _suits(self, layout: PaneLayout) -> bool:
        if layout.needs_weights:
            return not self.racing and self.offers(Lens.CHANGE)
        if layout is PaneLayout.EXACT:
            return not self.racing and self._session.setups[0].algorithm.scored
        return (
            layout is not PaneLayout.SIDE_BY_SIDE or self._possible_beside() is not Beside.NOTHING
        )

    def _possible_beside(self) -> Beside:
        main, algorithm = self._session.main, self._session.setups[0].algorithm
        if self.racing:
            return Beside.NOTHING
        if not algorithm.moves:
            return Beside.SWEEPS
        return Beside.LAYERS if main and main.compiled.space.layers > 1 else Beside.NOTHING

    def _heatmap(self, kind: type[Pane], role: object = 0) -> Heatmap:
        if (kind, role) not in self._made:
            card = self._made[kind, role] = Heatmap(kind(self._viewport))
            card.setParent(self)
            card.hide()
            if role is Lens.EXACT:
                card.set_lens(Lens.EXACT)
            elif isinstance(role, Lens):
                card.pin(role)
                card.pane.resized.connect(self._head_four_maps, Qt.ConnectionType.QueuedConnection)
            card.lens_changed.connect(partial(self._refocus, card))
        return self._made[kind, role]

    def _start_afresh(self) -> None:
        for heatmap in self._made.values():
            heatmap.pane.show_snapshot(None)
        self._plan = None
        self._follow_representation()
        self._show_frame()

    def _choose_panes(self) -> None:
        """Put the panes of the layout on show, if they are not already."""
        layout, main, racers = self.layout_on_show, self._session.main, len(self._session.setups)
        beside = self._possible_beside() if layout is PaneLayout.SIDE_BY_SIDE else Beside.NOTHING
        count = racers
        if beside is not Beside.NOTHING:
            layers = main.compiled.space.layers if main else 1
            count = SWEEPS_BESIDE if beside is Beside.SWEEPS else min(layers, MOST_BESIDE)
        plan = layout, beside, count, self.offers(Lens.REPLAY)
        if self._plan == plan:
            return
        self._plan, self._beside = plan, beside
        kind = ValuesPane if layout is PaneLayout.FOUR else WorldValuesPane
        shown = 1 if layout is PaneLayout.SINGLE else count
        before, self.heatmaps = self.heatmaps, [self._heatmap(kind, each) for each in range(shown)]
        if layout is PaneLayout.EXACT:
            self.heatmaps.append(self._heatmap(WorldValuesPane, Lens.EXACT))
        elif layout is PaneLayout.FITS:
            fits = [self._heatmap(ValuesPane, lens) for lens in FOUR_MAPS[:-1]]
            self.heatmaps = [self._heatmap(WorldValuesPane, Lens.LEARNED), *fits]
        elif layout is PaneLayout.UPDATE:
            self.heatmaps.append(self._heatmap(ValuesPane, Lens.CHANGE))
            if self.offers(Lens.REPLAY):
                self.heatmaps.append(self._heatmap(ValuesPane, Lens.REPLAY))
        elif layout in (PaneLayout.USUAL, PaneLayout.FOUR) and not self.racing:
            self.heatmaps.append(self.q)
        for heatmap in set(before) - set(self.heatmaps):
            heatmap.pane.show_snapshot(None)
        self._name_runs()
        progress = [self.progress] if self._shows_progress else []
        for heatmap in self.heatmaps:
            heatmap.offer_lenses(self.offers)
        if layout is not PaneLayout.FOUR:
            self.set_panes(self._cards_of(layout), self.progress if progress else None)
        elif self.racing:
            world = [] if racers == 3 else [self.world]
            self.set_panes([*self.heatmaps, *world, *progress], columns=3 if racers > 3 else 2)
        else:
            self.set_panes([self.world, *self.heatmaps, *progress], columns=2)
        self._session.look(beside=beside)
        self._ask_for_region()
        self._refocus(self.values)

    def _cards_of(self, layout: PaneLayout) -> list[TitledPane]:
        first, *others = self.heatmaps
        if layout is PaneLayout.FITS:
            return [*others, first]
        return (
            [first, self.units, self.weights] if layout is PaneLayout.FEATURES else [first, *others]
        )

    def _name_runs(self) -> None:
        names = self._session.run_names if self.racing else []
        if self.layout_on_show is PaneLayout.EXACT:
            names = [tr("Learned values"), tr("Exact values")]
        for heatmap, name in zip_longest(self.heatmaps, names[: len(self.heatmaps)]):
            own = heatmap.lens.value if heatmap.pinned else heatmap.pane.title
            heatmap.set_title(name or tr(own))

    def _refocus(self, changed: Heatmap) -> None:
        """Follow a change of lens. Panes that stand side by side to be compared share one."""
        if self.racing or self._beside is not Beside.NOTHING:
            for heatmap in self.heatmaps:
                heatmap.set_lens(changed.lens)
        self._ask_for_extras()
        self._show_frame()

    def _ask_for_extras(self) -> None:
        """Ask for what is slow to find, if a lens, a bandit's pulls, a curve or a card shows it."""
        lenses, subject = [heatmap.lens for heatmap in self.heatmaps], self._viewport.subject
        arms = isinstance(subject, StateAxes) and subject.bandit is not None
        curve = isinstance(subject, StateAxes) and subject.is_curve
        units = UnitsWanted(self.units.page, self._viewport.slicer.shown)
        self._session.look(
            pair_visits=arms or Lens.VISITS in lenses,
            change=Lens.CHANGE in lenses,
            replayed=Lens.REPLAY in lenses,
            units=units if self.units in self.panes else None,
        )
        self.analysis.fits.set_wanted(any(lens.needs_fits for lens in lenses))
        self.analysis.want_references(self, curve or any(lens.needs_reference for lens in lenses))

    def _ask_for_region(self) -> None:
        self._session.look(**self._viewport.wanted())
        self._session.worker.refresh()

    def _point(self, cell: tuple[int, int] | None) -> None:
        if (main := self._session.main) and main.snapshot.overlays:
            self._session.look(focus=self._viewport.index_of(cell) if cell else None)

    def _show_frame(self) -> None:
        self._choose_panes()
        self.set_strip_empty(not self._session.frame.furthest)
        runs = self._session.frame.runs
        if cover := self.analysis.cover:
            runs = tuple(cover.over(run) for run in runs)
        main = runs[0] if runs else None
        self._viewport.show_instead(
            main.compiled.world if main and main.config.scheduled_done else None
        )
        self._viewport.slicer.follow(main.snapshot if main else None)
        routes = tuple(run.snapshot.route for run in runs) if self.racing else ()
        if self.world in self.panes:
            walk = main.snapshot if main else None
            if walk and routes:
                walk = replace(walk, route=None, race=routes)
            self._plain_world.show_snapshot(walk)
        if self._beside is not Beside.NOTHING:
            self._show_beside(main)
        else:
            for index, heatmap in enumerate(self.heatmaps):
                shown = index if self.racing else 0
                heatmap.show_run(
                    runs[shown] if shown < len(runs) else None,
                    self._reference_for(heatmap, shown),
                    cover,
                    shown if self.racing else None,
                    routes if len(self.heatmaps) == 1 else (),
                    self.analysis.fits.of(shown),
                )
        self._head_four_maps()
        if self.units in self.panes:
            self._show_galleries(main)

    def _head_four_maps(self) -> None:
        if not self.values.pinned:
            return
        if (main := self._session.main) is None:
            for heatmap in self.heatmaps:
                heatmap.set_note("")
            return
        maps = self.analysis.fits.of(0)
        is_open = maps and maps.compiled is main.compiled and not self.analysis.cover
        cards = [*self.heatmaps[1:], self.values]
        alike = numbers_alike([heatmap.pane.snapshot for heatmap in cards])
        for heatmap, numbers in zip(cards, alike, strict=True):
            heatmap.pane.set_display(numbers_like=numbers)
            lens = heatmap.lens
            title = title_of(lens, main.algorithm, main.config.parameters)
            error, brief = (
                error_of(lens, maps if is_open else None, each) for each in (False, True)
            )
            briefest = tr("Where TD settles") if lens is Lens.TD_FIT else title
            _head(heatmap, [(title, error), (title, brief), (briefest, brief)])

    def _show_galleries(self, main: RunFrame | None) -> None:
        """They gain nothing from 60 frames a second, and the world needs the time."""
        frame, now = self._session.frame, time.monotonic()
        if not frame.running or now >= self._galleries_due:
            self._galleries_due = now + _GALLERY_SECONDS
            self.units.show_run(main)
            self.weights.show_run(main, frame.courses[0] if frame.courses else None)

    def _reference_for(self, heatmap: Heatmap, racer: int) -> Reference | None:
        """A learner's exact answer. While a question is open, no curve is drawn against it."""
        references = self.analysis.references
        covered = self.analysis.cover is not None and heatmap.lens is Lens.LEARNED
        # Among the four maps, a control learner is held against its own policy, not the optimum.
        misleads = heatmap.pinned and self._session.setups[0].algorithm.controls
        return references[racer] if racer < len(references) and not (covered or misleads) else None

    def _show_beside(self, main: RunFrame | None) -> None:
        cover = self.analysis.cover
        for heatmap, each in zip_longest(
            self.heatmaps, main.beside[: len(self.heatmaps)] if main else ()
        ):
            run = replace(main, snapshot=each[1]) if main and each else None
            heatmap.set_title(each[0] if each else tr("Press Sweep"))
            reference = self._reference_for(heatmap, 0)
            shown = cover.over(run) if cover and run else run
            heatmap.show_run(shown, reference, cover, maps=self.analysis.fits.of(0))


def _head(card: TitledPane, headings: list[tuple[str, str]]) -> None:
    """Give a card the first title and note that fit it, or else the last."""
    font, plain = card.font(), card.fontMetrics()
    font.setBold(True)
    bold, room = QFontMetrics(font), card.heading_room
    widths = (bold.horizontalAdvance(f"{t}   ") + plain.horizontalAdvance(n) for t, n in headings)
    fitting = (each for each, width in zip(headings, widths, strict=True) if width <= room)
    title, note = next(fitting, headings[-1])
    card.set_title(title)
    card.set_note(note)


def _learns_policy(setup: Setup) -> bool:
    return issubclass(setup.algorithm.state, Reinforce)
