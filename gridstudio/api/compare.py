"""`gridstudio.compare`."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from gridstudio.api.arguments import (
    NAMED_POLICIES,
    WorldLike,
    refuse_bad_order,
    to_compiled_world,
    to_policy,
)
from gridstudio.api.comparison import Comparison, run_plan
from gridstudio.api.results import require_world
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import with_encoding
from gridstudio.core.signatures import checked
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.studies.experiments.plan import Entry, Plan, listed, make_plan


@checked
def compare(
    world: WorldLike,
    algorithms: Sequence[Entry] | Entry,
    runs: int = 100,
    episodes: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
    out: PathLike | None = None,
    *,
    kinds: Sequence[str] = ("png",),
    actions: ActionNames = None,
    encoding: str | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
    **parameters: Any,
) -> Comparison:
    """Run each algorithm over many seeds, and return the means with their 95% intervals.

    Parameters:
        world: a world, a preset's name or a file.
        algorithms: each a name, your own rule or class, or a pair of one and a dict of
            parameters that are for it alone.
        runs, seed: how many runs each setting has. Their seeds are `seed`, `seed + 1` and so on.
        episodes, steps: the length of each run; give one of them.
        executor, workers: where the runs are played, and how many at once. By default on
            threads, one a core.
        out, kinds: a folder for the tables and plots, and the plots' formats.
        actions: the order of the numbered actions in a `policy` file or array.
        encoding: of the world's and the policy's text files, if not UTF-8, such as "gbk".
        overwrite: lets the files in `out` replace ones that no earlier export left as they are.
        progress: called with the share done.
        parameters: each goes to the algorithms that have it. A list of values makes a grid.

    Example:
        gridstudio.compare("cliff-walking", ["sarsa", "q-learning"], 5, 50, alpha=[0.1, 0.5])
    """
    world, policy = with_encoding(encoding, world, parameters.get("policy"))
    if policy is not None:
        parameters["policy"] = policy
    plan, notes = comparison_plan(
        world, algorithms, runs, episodes, steps, seed, parameters | {"actions": actions}, progress
    )
    outputs = Outputs(input_files(world, policy=parameters.get("policy")), overwrite)
    comparison = run_plan(plan, out, executor, workers, progress, kinds, outputs)
    comparison.notes = notes
    return comparison


def comparison_plan(
    world: WorldLike,
    algorithms: Sequence[Entry] | Entry,
    runs: int,
    episodes: int | None,
    steps: int | None,
    seed: int,
    parameters: Mapping[str, Any],
    progress: Progress,
) -> tuple[Plan, list[str]]:
    """Return the plan that `compare` runs, and the notes from importing its world."""
    compiled, notes = to_compiled_world(world, progress)
    require_world(compiled)
    entries = algorithms if isinstance(algorithms, list | tuple) else [algorithms]
    grid, table = {name: each for name, each in parameters.items() if each is not None}, None
    actions = grid.pop("actions", None)
    refuse_bad_order(compiled, actions)
    if "policy" in grid and not _only_names(grid["policy"]):
        grid["policy"], table = to_policy(compiled, grid["policy"], progress, actions, notes)
    return make_plan(compiled, entries, grid, runs, episodes, steps, seed, table), notes


def _only_names(policy: Any) -> bool:
    words = listed("policy", policy) if isinstance(policy, str | list | tuple) else [policy]
    return all(isinstance(word, str) and word.lower() in NAMED_POLICIES for word in words)
