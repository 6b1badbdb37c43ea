"""What `check` returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from gridstudio.api.showing import Picture, shown
from gridstudio.api.table_frame import place_columns, to_frame
from gridstudio.core.signatures import checked
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike, write_bytes
from gridstudio.runs.snapshot import Region
from gridstudio.studies.checking.check import Check
from gridstudio.studies.checking.panes import heatmaps, snapshots


@dataclass(frozen=True, eq=False, repr=False)
class CheckResult(Check):
    """A check, with what reading its inputs had to assume, and ways to show it."""

    warnings: list[str] = field(default_factory=list)
    inputs: tuple[Path, ...] = ()  # the files that were read, which it never writes over

    @classmethod
    def of(cls, check: Check, warnings: Iterable[str], inputs: tuple[Path, ...]) -> "CheckResult":
        parts = {each.name: getattr(check, each.name) for each in fields(check)}
        return cls(**parts, warnings=list(warnings), inputs=inputs)

    @checked
    def picture(
        self,
        path: PathLike | None = None,
        *,
        slice: str | Mapping[str, Any] | None = None,
        ax: Any = None,
        overwrite: bool = False,
    ) -> Picture | None:
        """Draw your table, the exact one and their difference.

        With neither a path nor an axis, return a picture that a notebook shows.

        Parameters:
            path: a PNG, SVG or PDF file to write.
            slice: of states with three or more coordinates; by default, where most differs.
            ax: a matplotlib axis to draw on.
            overwrite: also replace a picture that may be a maze.

        Example:
            run = gridstudio.train("cliff-walking", "sarsa", episodes=200)
            gridstudio.check("cliff-walking", run).picture("check.png")
        """
        return shown(
            partial(self._save_picture, Outputs(self.inputs, overwrite), slice=slice), path, ax
        )

    def _save_picture(
        self, outputs: Outputs, path: PathLike, slice: str | Mapping[str, Any] | None = None
    ) -> None:
        from gridstudio.drawing.coordinates.slices import chosen_slice, slice_with_most
        from gridstudio.drawing.display import Display, QView
        from gridstudio.drawing.export.figure import PRINT_RATIO, Panel, encode
        from gridstudio.drawing.export.formats import format_of
        from gridstudio.drawing.export.offscreen import with_qt
        from gridstudio.drawing.grid.geometry import View
        from gridstudio.drawing.scale import ColourScale, ScaleKind
        from gridstudio.drawing.scene import PaneKind

        file_format = format_of(path)
        outputs.check_file(path, "picture")
        kind, world = PaneKind.Q if self.table.is_q else PaneKind.VALUES, self.compiled.world
        shared, display = ColourScale(), Display(q=QView.VALUE)
        scales = shared, shared, ColourScale(ScaleKind.DIVERGING)
        views = snapshots(self, Region.whole(self.compiled.space))
        # The first panel is painted before the second is seen, and must have its colours too.
        for snapshot in views[:2]:
            values = snapshot.tables.values[snapshot.tables.playing]
            shared.observe(snapshot, values[np.isfinite(values)])
        wrong = np.flatnonzero(self.wrong.reshape(self.compiled.mdp.states, -1).any(axis=1))
        view = View(fixed=chosen_slice(world, slice) or slice_with_most(world, wrong))
        panels = [
            Panel(kind, world, snapshot, scale, view, heatmap.title, display)
            for heatmap, snapshot, scale in zip(heatmaps(self), views, scales, strict=True)
        ]
        data = with_qt(encode, panels, None, file_format, PRINT_RATIO)
        write_bytes(path, data)

    @checked
    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each entry that counts, beside the exact one.

        Example:
            run = gridstudio.train("cliff-walking", "sarsa", episodes=200)
            gridstudio.check("cliff-walking", run).to_frame().query("on_the_way")
        """
        states, *actions = np.nonzero(self.compared)
        names = np.array(self.compiled.world.action_names, object)
        return to_frame(
            place_columns(self.compiled, states)
            | ({"action": names[actions[0]]} if actions else {})
            | {
                "yours": self.table.entries[self.compared],
                "exact": self.table.part_of(self.solution)[self.compared],
                "wrong": self.wrong[self.compared],
                "on_the_way": self.decisions.on_the_way[states],
            }
        )

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.warnings])
