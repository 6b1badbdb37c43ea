"""`gridstudio.rerun`."""

from pathlib import Path
from typing import Any

from gridstudio.api.solve import Solution
from gridstudio.api.train import Training
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded
from gridstudio.core.signatures import checked
from gridstudio.files.overwriting import Outputs
from gridstudio.files.runs.export import FILES
from gridstudio.files.runs.recipe import exact_from_dict, read_recipe, run_from_dict, went_otherwise
from gridstudio.files.safe import PathLike, at


@checked
def rerun(
    path: PathLike,
    out: PathLike | None = None,
    *,
    overwrite: bool = False,
    run_code: bool = False,
    progress: Progress = no_progress,
) -> Any:
    """Repeat the `solve`, `train` or `compare` that a run.toml describes, and return its result.

    Parameters:
        path: a run.toml, or the folder that holds one.
        out: a folder to write the result's files to.
        overwrite: also replace files there that have been changed.
        run_code: let the text of a user's rule in the file run.
        progress: called with the share done. It cancels by raising.

    Example:
        gridstudio.train("cliff-walking", "sarsa", episodes=100).export("cliff")
        gridstudio.rerun("cliff/run.toml", out="cliff-again")
    """
    path = recipe_path(path)
    result: Solution | Training
    data, outputs = read_recipe(path), Outputs(overwrite=overwrite, recipe=path)
    if data["task"] == "compare":
        from gridstudio.api.comparison import rerun_experiment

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
    path = expanded(path)
    return path / "run.toml" if path.is_dir() else path
