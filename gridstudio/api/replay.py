"""`gridstudio.replay`."""

from typing import Any

from gridstudio.api.arguments import (
    AlgorithmLike,
    WorldLike,
    to_compiled_world,
    to_settings,
    with_encoded_files,
)
from gridstudio.api.results import require_world
from gridstudio.api.train import Training
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.files.runs.step_log import read_log
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames, ActionOrder
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.studies.replay.replay import Difference, begin_replay, play_replay, replay_notes


class Replay(Training):
    difference: Difference | None  # the first update that the log's `value` column has wrong
    values_given: int  # how many lines have a `value`


@checked
def replay(
    world: WorldLike,
    log: PathLike,
    algorithm: AlgorithmLike,
    seed: int = 0,
    *,
    actions: ActionNames = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **parameters: Any,
) -> Replay:
    """Feed a log of steps to a learner, and find the first update that the log has wrong.

    Parameters:
        world, algorithm, seed, progress, parameters: as for `train`.
        log: the path of a file of steps.
        actions: the order of numbered actions: "gymnasium", or a list of their names.
        encoding: of its text files, if not UTF-8.

    Example:
        gridstudio.train("cliff-walking", "sarsa", steps=200).export_log("steps.csv")
        print(gridstudio.replay("cliff-walking", "steps.csv", "q-learning").difference.as_text())
    """
    world, log = with_encoded_files(encoding, parameters, world, log)
    chosen = to_algorithm(algorithm)
    compiled, notes = to_compiled_world(world, progress)
    given, policy_table, unused = to_settings(
        compiled, chosen, {**parameters, "actions": actions}, progress
    )
    drawn = require_world(compiled)
    steps = read_log(log, drawn, progress, ActionOrder(drawn, actions))
    run = begin_replay(compiled, steps, chosen, given, seed, policy_table, progress)
    difference = play_replay(run, steps, progress)
    result = Replay(run, dict.fromkeys([*notes, *unused, *replay_notes(run, steps)]), progress)
    result.difference, result.values_given = difference, steps.values_given
    return result.read_from(world, log, parameters=parameters)
