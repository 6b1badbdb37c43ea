"""What `gridstudio.figure` returns for a figure that is a picture of states."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from gridstudio.api.showing import Picture, shown
from gridstudio.api.state_figures import METHODS
from gridstudio.api.table_frame import to_frame
from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.files.csv_text import write_csv
from gridstudio.files.earlier_export import checksum
from gridstudio.files.overwriting import Outputs, OverwriteError
from gridstudio.files.safe import PathLike, atomic_folder, atomic_write
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.state_figures import StateFigure
from gridstudio.world.table import TableWorld

if TYPE_CHECKING:
    from gridstudio.drawing.export.figure import Panel


class StateFigureResult:
    """A figure's picture and its numbers. `columns` has a row for each state that has actions."""

    def __init__(self, figure: StateFigure, seed: int = 0, progress: Progress = no_progress):
        world = load_preset(figure.world)
        assert isinstance(world, TableWorld)
        assert world.coordinates is not None
        self.figure, self.world = figure, world
        self._parts, found = METHODS[figure.name](world, SEED.parse_int(seed), progress)
        states = np.flatnonzero(self._parts[0].snapshot.tables.playing)
        indices = world.coordinates.indices[states].T
        self.columns: dict[str, Array] = {
            axis.name: np.array(axis.values)[at]
            for axis, at in zip(world.coordinates.axes, indices, strict=True)
        } | {name: column[states] for name, column in found.items()}

    def panels(self) -> list["Panel"]:
        """Its pictures, in reading order. All values have the same colours."""
        from gridstudio.drawing.display import Display, Feature
        from gridstudio.drawing.export.figure import Panel
        from gridstudio.drawing.grid.geometry import View
        from gridstudio.drawing.pane import picture_of, subject_of
        from gridstudio.drawing.scale import ColourScale
        from gridstudio.drawing.scene import PaneKind

        scale, display = ColourScale(), Display(frozenset({Feature.VALUES, Feature.NUMBERS}))
        panels = []
        for title, snapshot, is_policy, fixed in self._parts:
            kind, own = (PaneKind.Q, ColourScale()) if is_policy else (PaneKind.VALUES, scale)
            picture_of(kind, subject_of(self.world)).observe(snapshot, own)
            panels.append(Panel(kind, self.world, snapshot, own, View(fixed=fixed), title, display))
        return panels

    @checked
    def save_plot(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the figure as PNG, SVG or PDF, as the name ends.

        Parameters:
            path: the file to write.
            overwrite: also replace a picture that may be a maze.

        Example:
            gridstudio.figure("figure-4.3").save_plot("gambler.png")
        """
        from gridstudio.drawing.export.figure import PRINT_RATIO, encode
        from gridstudio.drawing.export.formats import format_of
        from gridstudio.drawing.export.offscreen import with_qt

        file_format = format_of(path)
        Outputs(overwrite=overwrite).check_file(path, "picture")
        data = with_qt(encode, self.panels(), None, file_format, PRINT_RATIO)
        with atomic_write(path) as file:
            file.write(data)

    @checked
    def export(
        self, folder: PathLike, formats: Sequence[str] = ("png",), *, overwrite: bool = False
    ) -> None:
        """Write the figure's numbers as a CSV file, and its picture, both under its name.

        Parameters:
            folder: where they go. It is made if need be.
            formats: of the picture: any of "png", "svg" and "pdf".
            overwrite: also replace files of those names that differ.

        Example:
            gridstudio.figure("figure-4.3").export("gambler")
        """
        outputs, name = Outputs(overwrite=overwrite), self.figure.name
        pictures = [
            f"{name}.{each}" for each in ([formats] if isinstance(formats, str) else formats)
        ]
        rows = zip(*(column.tolist() for column in self.columns.values()), strict=True)
        with atomic_folder(folder) as drafts:
            write_csv(table := drafts / f"{name}.csv", rows, list(self.columns))
            earlier = Path(folder, table.name)
            if not overwrite and earlier.is_file() and checksum(earlier) != checksum(table):
                problem = tr("{path} already exists, and has other numbers.", path=earlier)
                raise OverwriteError(problem, [earlier])
            for picture in pictures:
                outputs.check_file(Path(folder, picture), "picture")
                self.save_plot(drafts / picture)

    @checked
    def to_frame(self) -> Any:
        """Return `columns` as a pandas DataFrame.

        Example:
            gridstudio.figure("figure-4.3").to_frame()
        """
        return to_frame(self.columns)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        picture = shown(self.save_plot, None, None)
        assert isinstance(picture, Picture)
        return picture._repr_png_()

    def __repr__(self) -> str:
        return f"<StateFigureResult: {self.figure.name}, columns {', '.join(self.columns)}>"
