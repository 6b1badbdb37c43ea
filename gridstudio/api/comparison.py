"""What `compare` and `figure` return, and how a plan becomes one."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from gridstudio.api.plot_choices import (
    PlotChoices,
    options_from_dict,
    options_to_dict,
    plot_options,
)
from gridstudio.api.showing import Picture, shown
from gridstudio.api.table_frame import to_frame
from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import tr
from gridstudio.drawing.charts.experiment import experiment_chart
from gridstudio.drawing.charts.options import PlotOptions
from gridstudio.drawing.charts.plots import plot_bytes, save_plot
from gridstudio.drawing.export.formats import FORMATS
from gridstudio.drawing.language import in_language
from gridstudio.files.earlier_export import RECIPE
from gridstudio.files.experiments.journal import Journal
from gridstudio.files.experiments.recipe import plan_from_dict, plan_to_dict
from gridstudio.files.experiments.tables import result_rows, table_names, write_tables
from gridstudio.files.overwriting import Outputs
from gridstudio.files.runs.export import write_recipe
from gridstudio.files.safe import PathLike, at, atomic_folder
from gridstudio.files.toml_text import field
from gridstudio.studies.experiments import report
from gridstudio.studies.experiments.launch import launch
from gridstudio.studies.experiments.measures import ERROR, RETURN
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results

_NOTEBOOK_DPI = 200
_LONG_STEPS = 10**7


class SettingResult(NamedTuple):
    """The score of one algorithm with one setting. None stands where there is no number."""

    algorithm: str
    parameters: dict[str, Value]
    mean_return: float | None
    ci95: tuple[float, float] | None
    runs: int
    label: str
    world: dict[str, Value]  # what tells its world from the others, if there are several
    scores: dict[str, float | None]  # the means, by their columns in the CSV files


class MeanCurve(NamedTuple):
    """A setting's mean curve. `low` and `high` bound its 95% interval; one run gives NaN."""

    label: str
    x: Floats
    mean: Floats
    low: Floats
    high: Floats


class Comparison:
    """A finished experiment. What is costly to measure is measured when it is first read."""

    def __init__(
        self, results: Results, workers: int | None = None, inputs: tuple[Path, ...] = ()
    ) -> None:
        self.records, self.plan, self._workers = results, results.plan, workers
        self._inputs = inputs
        self.notes: list[str] = []  # on what the caller gave

    @property
    def resumed(self) -> int:
        """The number of runs taken over from an attempt that was stopped."""
        return self.records.resumed

    @property
    def results(self) -> list[SettingResult]:
        rows, main = [], report.planned_measure(self.records)
        scored = [each for each in self.records.scored if each is main or each is not ERROR]
        for index, variant in enumerate(self.plan.variants):
            mean, low, high = map(float, self.records.score(index, RETURN))
            means = {each.column: float(self.records.score(index, each).mean) for each in scored}
            varied = {
                key: each for key, each in variant.in_effect.items() if key in self.plan.varied
            }
            rows.append(
                SettingResult(
                    self.plan.names[variant.algorithm],
                    variant.algorithm.stated(variant.in_effect) | varied,
                    mean if math.isfinite(mean) else None,
                    (low, high) if math.isfinite(high - low) else None,
                    variant.runs,
                    report.label(self.plan, variant),
                    dict(self.plan.worlds[variant.world].settings),
                    {name: each if math.isfinite(each) else None for name, each in means.items()},
                )
            )
        return rows

    @property
    def steps(self) -> int:
        """The steps of all runs together."""
        return sum(int(records["steps"].sum()) for records in self.records.records)

    @property
    def warnings(self) -> list[str]:
        from gridstudio.world.notes import find_notes

        on_worlds: dict[str, list[str]] = {}
        for compiled, settings in self.plan.worlds:
            for note in find_notes(compiled.world, compiled.mdp, compiled.optimum()):
                on_worlds.setdefault(note.text, []).append(report.world_label(settings))
        texts = (
            text if len(where) >= len(self.plan.worlds) else f"{'; '.join(where)}: {text}"
            for text, where in on_worlds.items()
        )
        return [*self.notes, *texts, *report.notes(self.records)]

    @checked
    def curves(self, name: str | None = None, progress: Progress = no_progress) -> list[MeanCurve]:
        """Return each setting's "return", "steps" or "error"; by steps, "reward" or "episodes".

        Any measure that was asked for has a curve too, such as "regret".

        Parameters:
            name: the curve; by default the one that ranks the settings.
            progress: called with the share done, if runs must be played again.

        Example:
            comparison = gridstudio.compare("cliff-walking", ["sarsa"], runs=3, episodes=20)
            print(comparison.curves("steps")[0].mean)
        """
        records = self.records
        measure = records.measure(name) if name else report.main_measure(records)
        if not measure.curve_label:
            raise InputError(tr("A race has scores, and no curves: see results, or to_frame."))
        self._need(measure.detail, progress)
        return [
            MeanCurve(
                report.label(self.plan, variant),
                records.positions(index, measure),
                *records.curve(index, measure),
            )
            for index, variant in enumerate(self.plan.variants)
        ]

    @checked
    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each setting, as in results.csv.

        Example:
            comparison = gridstudio.compare("cliff-walking", ["sarsa"], runs=3, episodes=20)
            print(comparison.to_frame())
        """
        self._need(Detail.ERRORS, no_progress)
        header, *rows = result_rows(self.records, self.records.scored)
        return to_frame(dict(zip(header, zip(*rows, strict=True), strict=True)))

    @checked
    def save_plot(
        self,
        path: PathLike | None = None,
        name: str | None = None,
        progress: Progress = no_progress,
        *,
        ax: Any = None,
        overwrite: bool = False,
        **choices: Unpack[PlotChoices],
    ) -> Picture | None:
        """Write the plot of a curve, or of "parameters". With no `path` or `ax`, return it.

        Parameters:
            path: a PNG, SVG or PDF file.
            name: a curve or "parameters"; by default the main plot.
            progress: called with the share done, if runs must be played again.
            ax: a matplotlib axis to show the picture on.
            overwrite: lets it replace a picture that may be a maze.
            choices: any of the following.
            smooth: the episodes or steps in a moving average; 1 is none.
            hide: settings to leave out: labels, rows from 1, algorithms, or "alpha=0.5".
            x_range, y_range: from and to. An end that is None fits the curves.
            against: the x axis of scores: a parameter, a rule, "size", "states" or "each".
            title: plain text, in place of the world's name.
            size: "standard", "slide" (16:9), "column", "page" or "a4".
            language: "en" or "zh".

        Example:
            comparison = gridstudio.compare("cliff-walking", ["sarsa"], runs=3, episodes=20)
            comparison.save_plot("talk.png", smooth=5, y_range=(-300, 0), size="slide")
        """
        chart = name or report.main_chart_name(self.records)
        options = plot_options(self.plan, chart, choices)

        def write(file: PathLike) -> None:
            Outputs(self._inputs, overwrite).check_file(file, "picture")
            self._need(report.detail_for(self.records, chart), progress)
            self._save_plot(file, chart, options)

        return shown(write, path, ax)

    @checked
    def export(
        self,
        out: PathLike,
        kinds: Sequence[str] = ("png",),
        progress: Progress = no_progress,
        *,
        overwrite: bool = False,
        **choices: Unpack[PlotChoices],
    ) -> None:
        """Write the CSV files, run.toml, and every plot in each of these kinds: all, or none.

        Parameters:
            out: the folder.
            kinds: any of "png", "svg" and "pdf".
            progress: called with the share done.
            overwrite: lets it replace files that are not as an earlier export left them.
            choices: those of `save_plot`. The ranges are for the main plot.

        Example:
            comparison = gridstudio.compare("cliff-walking", ["sarsa"], runs=3, episodes=20)
            comparison.export("cliff", ["pdf"], size="column")
        """
        options = plot_options(self.plan, report.main_chart_name(self.records), choices)
        export_comparison(self, options, Outputs(self._inputs, overwrite), out, kinds, progress)

    def _export(
        self,
        options: PlotOptions,
        outputs: Outputs,
        out: PathLike,
        kinds: Sequence[str],
        progress: Progress,
    ) -> None:
        with outputs.exporting(out, progress) as drafts:
            self._need(Detail.ERRORS, progress)
            write_tables(self.records, drafts, progress)
            write_recipe(drafts, plan_to_dict(self.plan, options_to_dict(options)))
            for file, name in _plot_files(self.records, kinds).items():
                progress(None)
                self._save_plot(drafts / file, name, options)
        self.notes += outputs.notes

    def __repr__(self) -> str:
        main = report.main_measure(self.records)
        return "\n".join(
            f"{report.label(self.plan, variant)}: {tr(main.score_label).lower()} "
            + report.score_text(main, self.records.score(index, main))
            for index, variant in enumerate(self.plan.variants)
        )

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        name = report.main_chart_name(self.records)
        self._need(report.detail_for(self.records, name), no_progress)
        picture = plot_bytes([experiment_chart(self.records, name)], "png", _NOTEBOOK_DPI)
        return picture, {"width": int.from_bytes(picture[16:20]) // 2}

    def _save_plot(self, path: PathLike, name: str, options: PlotOptions) -> None:
        with in_language(options.language):
            chart = experiment_chart(self.records, name, options)
        save_plot([chart], path, options.size)

    def _need(self, detail: Detail, progress: Progress) -> None:
        """Play the runs again if need be: here, since the caller's executor may be gone."""
        if self.records.count(detail) < self.plan.runs:
            with Journal(self.records) as journal:
                launch(self.records, detail, journal, None, self._workers, progress)


def export_comparison(
    comparison: Comparison,
    options: PlotOptions,
    outputs: Outputs,
    out: PathLike,
    kinds: Sequence[str],
    progress: Progress,
) -> None:
    outputs.check_folder(out, _export_names(comparison.records, kinds), progress)
    comparison._export(options, outputs, out, kinds, progress)


def _formats(kinds: Sequence[str]) -> list[str]:
    formats = [str(kind).lower() for kind in ([kinds] if isinstance(kinds, str) else kinds)]
    if not set(formats) <= set(FORMATS):
        raise refusal("kinds", tr("a list of png, svg or pdf"), kinds)
    return formats


def _plot_files(results: Results, kinds: Sequence[str]) -> dict[str, str]:
    """Return each plot's file, and the name of its chart."""
    figure, main = results.plan.figure, report.main_chart_name(results)
    return {
        f"{figure if figure and name == main else name}.{kind}": name
        for name, kind in product(report.chart_names(results), _formats(kinds))
    }


def _export_names(results: Results, kinds: Sequence[str]) -> list[str]:
    return [*table_names(results.plan), RECIPE, *_plot_files(results, kinds)]


def run_plan(
    plan: Plan,
    out: PathLike | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
    kinds: Sequence[str] = ("png",),
    outputs: Outputs | None = None,
    choices: PlotChoices | PlotOptions | None = None,
) -> Comparison:
    """Play a plan, and export it to `out` if given. After a stop, the same call goes on."""
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise refusal("executor", "concurrent.futures.Executor", executor)
    kinds = _formats(kinds)
    results, outputs = Results(plan), outputs or Outputs()
    comparison = Comparison(results, None if executor else workers, outputs.inputs)

    def options() -> PlotOptions:
        if isinstance(choices, PlotOptions):
            return choices
        return plot_options(plan, report.main_chart_name(results), choices or {})

    options()  # mistakes are refused now, though only the results tell which plot is the main one
    folder = None if out is None else Path(out)
    if folder:
        outputs.check_folder(folder, _export_names(results, kinds), progress)
        with atomic_folder(folder):
            pass  # a folder that cannot be written is refused now, not after the work
    detail = Detail.ERRORS if folder else report.detail_for(results, report.PARAMETERS)
    if executor or plan.variants[0].length >= _LONG_STEPS:
        # Curves cost next to nothing in such work, and playing it again here would cost much.
        detail = max(detail, Detail.CURVES)
    with Journal(results, folder) as journal:
        launch(results, detail, journal, executor, workers, progress)
        if folder:
            comparison._export(options(), outputs, folder, kinds, progress)
    return comparison


def rerun_experiment(
    data: Mapping[str, Any],
    out: PathLike | None,
    progress: Progress,
    outputs: Outputs,
    run_code: bool,
) -> Comparison:
    """Write an export again, given the contents of its run.toml."""
    with at("run.toml"):
        plan = plan_from_dict(data, run_code, progress)
        with at("[plot]"):
            options = options_from_dict(plan, field(data, "plot", dict, {}))
    return run_plan(plan, out, progress=progress, outputs=outputs, choices=options)
