"""A watched program as a live picture in a notebook."""

import sys
import time
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from gridstudio.api.watch_views import exact_in, learned_in
from gridstudio.core.text import tr
from gridstudio.runs.reference import Reference
from gridstudio.runs.snapshot import Region
from gridstudio.studies.watching.frames import ProgramStatus, WatchSubject
from gridstudio.studies.watching.watcher import Watcher

_LEAST_SECONDS = 0.25  # between pictures
_PICTURE_SHARE = 0.2  # of the program's time


def notebook_shell() -> Any:
    """Return IPython's shell if the program runs in a notebook, or else None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


@dataclass(frozen=True)
class _Picture:
    png: bytes
    caption: str

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return self.caption


class _Text(str):
    def __repr__(self) -> str:
        return str(self)


class NotebookPicture:
    """Draws a program's values beside the exact ones, below the cell that is running it.

    The first wrong update gets a picture of its own, with the calculations below it.
    """

    def __init__(self, watcher: Watcher, shell: Any) -> None:
        self._watcher, self._shell = watcher, shell
        self._live: Any = None  # these two are IPython's handles of outputs
        self._words: Any = None
        self._due = 0.0
        self._exact: tuple[WatchSubject, Reference] | None = None

    def after_update(self) -> None:
        check = self._watcher.check
        if self._live is None:
            self._live = _display(self._picture())
            self._shell.events.register("post_run_cell", self._after_cell)
        elif (began := time.monotonic()) >= self._due:
            self._live.update(self._picture())
            self._due = began + max(_LEAST_SECONDS, (time.monotonic() - began) / _PICTURE_SHARE)
        if check and check.first and self._words is None:
            _display(self._picture())
            self._tell(at_end=False)

    def finish(self, status: ProgramStatus) -> None:
        """The end of the cell does all that is needed."""

    def _after_cell(self, *result: Any) -> None:
        """Show how the cell left things. The next cell that takes a step gets a new picture."""
        self._shell.events.unregister("post_run_cell", self._after_cell)
        live, self._live = self._live, None
        self._watcher.catch_up()
        live.update(self._picture())
        self._tell(at_end=True)

    def _tell(self, at_end: bool) -> None:
        from gridstudio.studies.watching.difference import difference_in

        watcher = self._watcher
        if evidence := watcher.check and watcher.check.evidence(at_end):
            text = _Text(difference_in(evidence, watcher.subject.world).as_text())
            if self._words is None:
                self._words = _display(text)
            else:
                self._words.update(text)

    def _picture(self) -> _Picture:
        from gridstudio.drawing.export.offscreen import with_qt
        from gridstudio.drawing.watched import watched_png

        frame, subject = self._watcher.frame(ProgramStatus.RUNNING, False), self._watcher.subject
        if not self._exact or self._exact[0] is not subject:
            self._exact = subject, subject.reference()
        world, reference = subject.world, self._exact[1]
        region, layer = Region.whole(world.drawn.space), world.layer_of(frame.focus)
        shown = learned_in(frame, subject), exact_in(reference)
        snapshots = [world.snapshot(each, region, layer) for each in shown]
        counts = tr(
            "Episodes: {episodes:,}   Steps: {steps:,}", episodes=frame.episodes, steps=frame.steps
        )
        titles = counts, f"{tr('Exact')} · {reference.label}, γ = {world.compiled.mdp.gamma:g}"
        png = with_qt(watched_png, world.drawn, snapshots, titles, frame.focus)
        return _Picture(png, counts)


def _display(shown: object) -> Any:
    return import_module("IPython.display").display(shown, display_id=True)
