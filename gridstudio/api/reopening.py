"""`gridstudio.open_run` and `gridstudio.rerun`."""

from pathlib import Path
from typing import Any

from gridstudio.api.results import Solution, Training
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.recipe import exact_from_dict, read_recipe, run_from_dict, went_otherwise
from gridstudio.files.safe import PathLike, at


def open_run(path: PathLike, *, progress: Progress = no_progress) -> Training:
    """A run that was saved, ready to go on exactly where it stopped."""
    from gridstudio.files import run_file

    return Training(run_file.open_run(path, progress), (), progress)


def rerun(path: PathLike, out: PathLike | None = None, *, progress: Progress = no_progress) -> Any:
    """Make again what a run.toml, or the folder that holds one, describes.

    The result is that of `solve`, `train` or `compare`. With `out`, its files are written there.
    """
    path = recipe_path(path)
    result: Solution | Training
    data = read_recipe(path)
    if data["task"] == "compare":
        from gridstudio.api.experiments import rerun_experiment

        return rerun_experiment(data, out, progress)
    with at(path.name):
        if data["task"] == "solve":
            result = Solution(*exact_from_dict(data), progress=progress)
        else:
            run = run_from_dict(data, progress)
            doubt = went_otherwise(run, data)
            if doubt and out is not None and Path(out).resolve() == path.parent.resolve():
                advice = tr("The old files are kept. Give another folder for the new ones.")
                raise InputError(f"{doubt} {advice}")
            result = Training(run, [doubt] if doubt else [], progress)
    if out is not None:
        result.export(out)
    return result


def recipe_path(path: PathLike) -> Path:
    path = Path(path).expanduser()
    return path / "run.toml" if path.is_dir() else path
