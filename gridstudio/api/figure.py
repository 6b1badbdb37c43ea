"""`gridstudio.figure`."""

from concurrent.futures import Executor

from gridstudio.api.comparison import Comparison, run_plan
from gridstudio.api.figures.result import WorkedFigureResult
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike, check_writable
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.catalogue import Figure, find_any_figure, find_figure
from gridstudio.studies.experiments.finer_mazes import finer_mazes
from gridstudio.studies.experiments.measures import Measuring
from gridstudio.studies.experiments.plan import RUNS, Plan, in_worlds, make_variants
from gridstudio.studies.experiments.worlds import SweptWorld
from gridstudio.world.grid import GridWorld


@checked
def figure(
    name: str,
    out: PathLike | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
    *,
    overwrite: bool = False,
) -> Comparison | WorkedFigureResult:
    """Run the experiment of one of the book's figures, and return it as `compare` does.

    Those of chapters 4, 5 and 9 on, and Zhao's, are worked out in ways of their own. Their result
    has `columns`, `tables` and `save_plot`.

    Parameters:
        name: such as "example-6.6", "figure-11.2" or "zhao-8.7".
        out: a folder for the tables and plots.
        executor, workers: where the runs are played, and how many at once.
        progress: called with the share done.
        overwrite: lets the files in `out` replace ones that no earlier export left as they are.

    Example:
        gridstudio.figure("example-6.5").save_plot("windy.png", size="slide")
    """
    if not isinstance(found := find_any_figure(name), Figure):
        if out is not None:
            check_writable(out, is_folder=True)
        result = WorkedFigureResult(found, progress=progress)
        if out is not None:
            result.export(out, overwrite=overwrite)
        return result
    outputs = Outputs(overwrite=overwrite)
    return run_plan(figure_plan(name), out, executor, workers, progress, outputs=outputs)


def figure_plan(name: str, runs: int | None = None, seed: int = 0) -> Plan:
    """Return a figure's plan. `runs` replaces the number of runs in its first part."""
    found = find_figure(name)
    (own_runs, length), *others = found.parts
    parts = [(own_runs if runs is None else RUNS.parse_int(runs), length), *others]
    variants = tuple(
        variant
        for part in parts
        for variant in make_variants(found.algorithms, found.parameters, *part)
    )
    compiled = CompiledWorld.of(load_preset(found.world))
    swept: tuple[SweptWorld, ...] = ()
    if found.resolutions:
        assert isinstance(compiled.world, GridWorld)
        swept = finer_mazes(compiled.world, found.resolutions)
    return Plan(
        compiled,
        in_worlds(variants, len(swept) or 1),
        found.by_steps,
        SEED.parse_int(seed),
        figure=found.name,
        swept=swept,
        redraw=found.redraw,
        measuring=Measuring.of(found.measures, points=found.points),
    )
