"""`gridstudio.open_run`."""

from gridstudio.api.train import Training
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.files.safe import PathLike
from gridstudio.runs.agents.loading import trust


@checked
def open_run(
    path: PathLike, learner: int = 0, *, run_code: bool = False, progress: Progress = no_progress
) -> Training:
    """Return a saved run, ready to go on exactly where it stopped.

    Parameters:
        path: a saved run, a project, or a world file that the window saved with its runs.
        learner: which of a project's racers, from 0.
        run_code: let the text of a user's rule in the file run. Without it the run's tables can
            be read, but it cannot go on or be rewound.
        progress: called with the share done. It cancels by raising.

    Example:
        gridstudio.train("cliff-walking", "sarsa", episodes=100).save("cliff.gsrun")
        gridstudio.open_run("cliff.gsrun").advance(episodes=100)
    """
    from gridstudio.files.runs.project_file import open_saved_run

    notes: list[str] = []
    run = open_saved_run(path, learner, progress, notes)
    if run_code and run.algorithm.is_users_rule:
        run = run.continued_by(trust(run.algorithm, progress), progress)
    return Training(run, notes, progress).read_from(path)
