"""What `gridstudio.figure` returns for a figure that is worked out in a way of its own."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridstudio.api.figures import counterexamples, random_walk, states, zhao
from gridstudio.api.figures.findings import Columns, Findings, StateMap, Trial
from gridstudio.api.showing import Picture, shown
from gridstudio.api.table_frame import to_frame
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, cancellable, no_progress
from gridstudio.core.signatures import checked
from gridstudio.core.text import language as current_language
from gridstudio.core.text import tr
from gridstudio.drawing.language import in_language
from gridstudio.files.csv_text import write_csv
from gridstudio.files.earlier_export import checksum
from gridstudio.files.overwriting import Outputs, OverwriteError
from gridstudio.files.safe import PathLike, atomic_folder, atomic_write
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.plan import RUNS
from gridstudio.studies.experiments.worked_figures import WorkedFigure

if TYPE_CHECKING:
    from gridstudio.drawing.export.figure import Panel
    from gridstudio.drawing.export.slide import Cells

METHODS: dict[str, Callable[[Trial], Findings]] = {
    "figure-4.2": states.policy_iteration,
    "figure-4.3": states.value_iteration,
    "figure-5.1": states.prediction,
    "figure-5.2": states.exploring_starts,
    "figure-9.1": random_walk.aggregation_by_monte_carlo,
    "figure-9.2": random_walk.aggregation_by_td,
    "figure-9.5": random_walk.fourier_against_polynomials,
    "figure-11.2": counterexamples.divergence,
    "figure-11.5": counterexamples.gradient_correction,
    "figure-13.1": counterexamples.reinforce_in_the_corridor,
    "zhao-8.7": partial(zhao.linear_td, "polynomial"),
    "zhao-8.8": partial(zhao.linear_td, "fourier"),
    "zhao-8.11": partial(zhao.deep_q, 1000),
    "zhao-8.12": partial(zhao.deep_q, 100),
}


class WorkedFigureResult:
    """A figure's picture and its numbers. `tables` has columns by name, and `columns` the first."""

    def __init__(
        self,
        figure: WorkedFigure,
        seed: int = 0,
        progress: Progress = no_progress,
        runs: int | None = None,
    ) -> None:
        if runs is not None and not figure.runs:
            raise InputError(tr("{name} is one run, and no experiment.", name=figure.name))
        self.figure, self.world = figure, load_preset(figure.world)
        runs = figure.runs if runs is None else RUNS.parse_int(runs)
        with cancellable(progress):
            trial = Trial(self.world, SEED.parse_int(seed), runs, progress)
            self._findings = METHODS[figure.name](trial)
        self.tables = self._findings.tables
        self.columns: Columns = next(iter(self.tables.values()))

    def cells(self) -> "Cells":
        """Return its pictures and charts, in rows."""
        from gridstudio.drawing.display import Display, Feature
        from gridstudio.drawing.export.figure import Panel
        from gridstudio.drawing.grid.geometry import View
        from gridstudio.drawing.pane import picture_of, subject_of
        from gridstudio.drawing.scale import ColourScale
        from gridstudio.drawing.scene import PaneKind

        shared, world = ColourScale(), self._findings.drawn_on or self.world
        if self._findings.colours:
            (shared.low, shared.high), shared.locked = self._findings.colours, True

        def panel_of(part: StateMap) -> "Panel":
            kind = PaneKind.Q if part.is_policy else PaneKind.VALUES
            scale = ColourScale() if part.is_policy else shared
            picture_of(kind, subject_of(world)).observe(part.snapshot, scale)
            layers = {Feature.VALUES, Feature.ARROWS if part.arrows else Feature.NUMBERS}
            view, display = View(fixed=part.fixed), Display(frozenset(layers))
            return Panel(kind, world, part.snapshot, scale, view, part.title, display)

        return [
            [panel_of(each) if isinstance(each, StateMap) else each for each in row]
            for row in self._findings.draw()
        ]

    @checked
    def save_plot(
        self, path: PathLike, *, language: str | None = None, overwrite: bool = False
    ) -> None:
        """Write the figure as a slide of 16:9, in PNG, SVG or PDF, as the name ends.

        Parameters:
            path: the file to write.
            language: "en" or "zh".
            overwrite: also replace a picture that may be a maze.

        Example:
            gridstudio.figure("figure-4.3").save_plot("gambler.png")
        """
        from gridstudio.drawing.export.formats import format_of
        from gridstudio.drawing.export.offscreen import with_qt
        from gridstudio.drawing.export.slide import encode_slide

        file_format = format_of(path)
        Outputs(overwrite=overwrite).check_file(path, "picture")
        with in_language(language):
            slide = tr(self.figure.title), self.cells(), file_format, current_language()
            data = with_qt(encode_slide, *slide)
        with atomic_write(path) as file:
            file.write(data)

    @checked
    def export(
        self,
        folder: PathLike,
        formats: Sequence[str] = ("png",),
        *,
        language: str | None = None,
        overwrite: bool = False,
    ) -> None:
        """Write each of the figure's tables as a CSV file, and its picture, all under its name.

        Parameters:
            folder: where they go. It is made if need be.
            formats: of the picture: any of "png", "svg" and "pdf".
            language: of the picture: "en" or "zh".
            overwrite: also replace files of those names that differ.

        Example:
            gridstudio.figure("figure-4.3").export("gambler")
        """
        outputs, name = Outputs(overwrite=overwrite), self.figure.name
        pictures = [
            f"{name}.{each}" for each in ([formats] if isinstance(formats, str) else formats)
        ]
        with atomic_folder(folder) as drafts:
            changed = []
            for part, columns in self.tables.items():
                table = drafts / (
                    f"{name}.csv" if columns is self.columns else f"{name}-{part}.csv"
                )
                rows = zip(*(column.tolist() for column in columns.values()), strict=True)
                write_csv(table, rows, list(columns))
                earlier = Path(folder, table.name)
                if not overwrite and earlier.is_file() and checksum(earlier) != checksum(table):
                    changed.append(earlier)
            if changed:
                problem = tr("{path} already exists, and has other numbers.", path=changed[0])
                raise OverwriteError(problem, changed)
            for picture in pictures:
                outputs.check_file(Path(folder, picture), "picture")
                self.save_plot(drafts / picture, language=language)

    @checked
    def to_frame(self, table: str | None = None) -> Any:
        """Return a table as a pandas DataFrame.

        Parameters:
            table: a name in `tables`; by default the first.

        Example:
            gridstudio.figure("figure-4.3").to_frame()
        """
        names = Parameter("table", "", "", "", choices=dict.fromkeys(self.tables, ""))
        return to_frame(self.columns if table is None else self.tables[str(names.parse(table))])

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        picture = shown(self.save_plot, None, None)
        assert isinstance(picture, Picture)
        return picture._repr_png_()

    def __repr__(self) -> str:
        return f"<WorkedFigureResult: {self.figure.name}, columns {', '.join(self.columns)}>"
