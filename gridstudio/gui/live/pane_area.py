"""The live panes: which ones are on show, and what each is given to draw."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt

from gridstudio.core.limits import MAX_RACERS
from gridstudio.core.text import tr
from gridstudio.drawing.lenses import Lens
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.cards import PaneGrid, TitledPane
from gridstudio.gui.panes.progress_plot import ProgressPlot
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import QPane, ValuesPane, WorldPane
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.views import Curve


class PaneArea(PaneGrid):
    def __init__(self, session: Session, analysis: Analysis, viewport: Viewport) -> None:
        super().__init__()
        self._session, self.analysis, self._viewport = session, analysis, viewport
        self.world_pane, self.plot = WorldPane(viewport), ProgressPlot()
        self.world = TitledPane(tr("World"), self.world_pane)
        self.plot.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.progress = TitledPane(tr("Progress"), self.plot)
        self.values, self.q = Heatmap(ValuesPane(viewport)), Heatmap(QPane(viewport))
        self.rivals = [Heatmap(ValuesPane(viewport)) for _ in range(MAX_RACERS - 1)]
        for heatmap in (self.values, self.q, *self.rivals):
            heatmap.setParent(self)
            heatmap.hide()
            heatmap.lens_changed.connect(lambda changed=heatmap: self._refocus(changed))
        viewport.region_changed.connect(self._ask_for_region)
        viewport.subject_changed.connect(self._ask_for_region)
        viewport.hovered.connect(self._point)
        session.setups_changed.connect(self._name_runs)
        session.restarted.connect(self._arrange)
        session.frame_ready.connect(self._show_frame)
        analysis.changed.connect(self._show_frame)
        self._arrange()

    @property
    def racing(self) -> bool:
        return len(self._session.setups) > 1

    @property
    def heatmaps(self) -> list[Heatmap]:
        """The heatmaps that are on show."""
        others = self.rivals[: len(self._session.setups) - 1] if self.racing else [self.q]
        return [self.values, *others]

    @property
    def current(self) -> TitledPane:
        """The enlarged pane, or the one with the focus; failing those, the values."""
        focused = self.window().focusWidget()
        holder = next((card for card in self.panes if focused and card.isAncestorOf(focused)), None)
        return self.enlarged or holder or self.values

    def _arrange(self) -> None:
        heatmaps = self.heatmaps
        for heatmap in heatmaps:
            heatmap.pane.show_snapshot(None)
        if self.racing:
            world = [] if len(heatmaps) == 3 else [self.world]
            self.set_panes([*heatmaps, *world, self.progress])
        else:
            self.set_panes([self.world, *heatmaps, self.progress])
        self._refocus(self.values)
        self._ask_for_region()

    def _name_runs(self) -> None:
        names = self._session.run_names if self.racing else [tr(ValuesPane.title)]
        for heatmap, name in zip(self.heatmaps, names, strict=False):
            heatmap.set_title(name)
        self.world.set_note(tr("routes in the colours of the plot") if self.racing else "")

    def _refocus(self, changed: Heatmap) -> None:
        """Follow a change of lens. In a race, all share one."""
        for heatmap in self.heatmaps if self.racing else ():
            heatmap.set_lens(changed.lens)
        lenses = [heatmap.lens for heatmap in self.heatmaps]
        self._session.look(pair_visits=Lens.VISITS in lenses)
        self.analysis.want_references(self, any(lens.needs_reference for lens in lenses))
        self._show_frame()

    def _ask_for_region(self) -> None:
        self._session.look(**self._viewport.wanted())
        self._session.worker.refresh()

    def _point(self, cell: tuple[int, int] | None) -> None:
        if (main := self._session.main) and main.snapshot.overlays:
            self._session.look(focus=self._viewport.index_of(cell) if cell else None)

    def _show_frame(self) -> None:
        runs, references = self._session.frame.runs, self.analysis.references
        if cover := self.analysis.cover:
            runs = tuple(cover.over(run) for run in runs)
        main = runs[0] if runs else None
        self._viewport.show_instead(
            main.compiled.world if main and main.config.scheduled_done else None
        )
        walk = main.snapshot if main else None
        if walk and self.racing:
            walk = replace(walk, route=None, race=tuple(run.snapshot.route for run in runs))
        self.world_pane.show_snapshot(walk)
        for index, heatmap in enumerate(self.heatmaps):
            shown = index if self.racing else 0
            heatmap.show_run(
                runs[shown] if shown < len(runs) else None,
                references[shown] if shown < len(references) else None,
                cover,
            )
        self._show_curves(runs)

    def _show_curves(self, runs: tuple[RunFrame, ...]) -> None:
        named = list(zip(self._session.run_names, runs, strict=False))
        if not any(setup.algorithm.moves for setup in self._session.setups):
            sweeps = [(name, run.curve) for name, run in named]
            self.plot.show_sweeps(sweeps or [("", Curve(*np.empty((3, 0))))])
            return
        curves = [(name, run.curve) for name, run in named if run.algorithm.moves]
        self.plot.show_curves(curves, self.analysis.best_return)
        cut = runs[0].cut_episodes if runs else 0
        self.progress.set_note(
            tr("episodes cut short by the step cap: {count:,}", count=cut) if cut else ""
        )
