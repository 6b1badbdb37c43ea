"""Exporting a run or an exact solution: its tables, with the `run.toml` to remake them."""

from pathlib import Path

from gridstudio.core.progress import Progress, no_progress
from gridstudio.engine.approximation.linear import Linear
from gridstudio.files.earlier_export import FLOWER_VALUES, RECIPE, RUN_TABLES, WEIGHTS
from gridstudio.files.overwriting import Outputs
from gridstudio.files.runs.recipe import exact_to_dict, run_to_dict
from gridstudio.files.runs.run_tables import write_exact_tables, write_run_tables
from gridstudio.files.safe import PathLike, write_bytes
from gridstudio.files.toml_text import Data, to_toml
from gridstudio.mdp.exact import Exact
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.runs.solving import PolicyChoice
from gridstudio.world.edits import World

FILES = (*RUN_TABLES, RECIPE)


def export_names(world: World, run: Run | None = None) -> tuple[str, ...]:
    """The files of any export in this world, or of this run's."""
    names = (*FILES, FLOWER_VALUES) if world.space.layers > 1 else FILES
    return (*names, WEIGHTS) if run and isinstance(run.learner, Linear) else names


def export_run(
    run: Run, folder: PathLike, progress: Progress = no_progress, outputs: Outputs | None = None
) -> None:
    """Write `export_names` into `folder`: all of them or, if it fails or is cancelled, none."""
    with (outputs or Outputs()).exporting(folder, progress) as drafts:
        write_run_tables(run, drafts, progress)
        write_recipe(drafts, run_to_dict(run, lambda share: progress(1.0)))


def export_exact(
    compiled: CompiledWorld,
    exact: Exact,
    folder: PathLike,
    progress: Progress = no_progress,
    policy: PolicyChoice | None = None,
    outputs: Outputs | None = None,
) -> None:
    """As `export_run`. `exact` is the optimum, or else the values of `policy`."""
    with (outputs or Outputs()).exporting(folder, progress) as drafts:
        write_exact_tables(compiled, exact, drafts, progress)
        write_recipe(drafts, exact_to_dict(compiled, policy, lambda share: progress(1.0)))


def write_recipe(folder: Path, recipe: Data) -> None:
    write_bytes(folder / RECIPE, to_toml(recipe).encode())
