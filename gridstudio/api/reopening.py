"""`gridstudio.open_run` and `gridstudio.rerun`."""

from pathlib import Path
from typing import Any

from gridstudio.api.results import Solution, Training
from gridstudio.core.progress import Progress, no_progress
from gridstudio.files.overwriting import Outputs
from gridstudio.files.runs.export import FILES
from gridstudio.files.runs.recipe import exact_from_dict, read_recipe, run_from_dict, went_otherwise
from gridstudio.files.safe import PathLike, at
from gridstudio.runs.agents.loading import trust


def open_run(
    path: PathLike, learner: int = 0, *, run_code: bool = False, progress: Progress = no_progress
) -> Training:
    """A run that was saved, ready to go on exactly where it stopped.

    `path` is a saved run, a project, or a world file that the window saved with its runs.
    `learner` chooses among the racers of a project, from 0. If a user's rule made the run, its
    tables can be read as they are; to go on or rewind, `run_code` lets the rule's text run.
    """
    from gridstudio.files.runs.project_file import open_saved_run

    notes: list[str] = []
    run = open_saved_run(path, learner, progress, notes)
    if run_code and run.algorithm.is_users_rule:
        run = run.continued_by(trust(run.algorithm, progress), progress)
    return Training(run, notes, progress).read_from(path)


def rerun(
    path: PathLike,
    out: PathLike | None = None,
    *,
    overwrite: bool = False,
    run_code: bool = False,
    progress: Progress = no_progress,
) -> Any:
    """Make again what a run.toml, or the folder that holds one, describes.

    The result is that of `solve`, `train` or `compare`. With `out`, its files are written there,
    and `overwrite` lets them replace files that have been changed. `run_code` lets the text of a
    user's rule in it run.
    """
    path = recipe_path(path)
    result: Solution | Training
    data, outputs = read_recipe(path), Outputs(overwrite=overwrite, recipe=path)
    if data["task"] == "compare":
        from gridstudio.api.experiments import rerun_experiment

        return rerun_experiment(data, out, progress, outputs, run_code)
    if out is not None:
        outputs.check_folder(out, FILES, progress)
    with at(path.name):
        if data["task"] == "solve":
            result = Solution(*exact_from_dict(data), progress=progress)
        else:
            run = run_from_dict(data, progress, run_code)
            doubt = went_otherwise(run, data)
            if doubt and out is not None:
                outputs.doubt(doubt, out)
            result = Training(run, [doubt] if doubt and out is None else [], progress)
    if out is not None:
        result.export_by(outputs, out)
    return result


def recipe_path(path: PathLike) -> Path:
    path = Path(path).expanduser()
    return path / "run.toml" if path.is_dir() else path
