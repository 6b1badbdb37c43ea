"""`gridstudio.compare`."""

import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from numbers import Number
from typing import Any

import numpy as np

from gridstudio.api.arguments import (
    NAMED_POLICIES,
    STARTS,
    WorldLike,
    refuse_bad_order,
    to_features,
    to_policy,
    to_start,
    with_encoded_files,
)
from gridstudio.api.comparison import Comparison, run_plan
from gridstudio.api.swept_worlds import sweep_worlds
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.engine.approximation.representation import FEATURES
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.measures import Measuring
from gridstudio.studies.experiments.plan import Entry, Plan, listed, make_plan
from gridstudio.studies.experiments.worlds import SweptWorld, can_be_redrawn


@checked
def compare(
    world: WorldLike | Sequence[WorldLike],
    algorithms: Sequence[Entry] | Entry,
    runs: int = 100,
    episodes: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
    out: PathLike | None = None,
    *,
    gamma: float | Sequence[float] | None = None,
    rules: Mapping[str, Any] | None = None,
    sizes: int | Sequence[int | str | tuple[int, int]] | None = None,
    redraw: bool = True,
    measures: Sequence[str] | None = None,
    within: float | None = None,
    points: int | None = None,
    kinds: Sequence[str] = ("png",),
    actions: ActionNames = None,
    encoding: str | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
    **parameters: Any,
) -> Comparison:
    """Run each algorithm over many seeds, and return the means with their 95% intervals.

    Parameters:
        world: a world, a preset's name or a file; or a list of those.
        algorithms: each a name, your own rule or class, or a pair of one and a dict of
            parameters that are for it alone. A planner among them makes it a race.
        runs, seed: how many runs each setting has. Their seeds are `seed`, `seed + 1` and so on.
        episodes, steps: the length of each run; give one of them, except in a race.
        executor, workers: where the runs are played, and how many at once. By default on
            threads, one a core.
        out, kinds: a folder for the tables and plots, and the plots' formats.
        gamma, rules: one or more values of the discount, and of other rules by name.
        sizes: makes `world` a generator's name, such as "maze", and gives its sizes.
        redraw: whether a world with a seed, such as a bandit, is drawn anew for each run.
        measures: more to measure, such as "regret". The first ranks the settings.
        within: in a race, the share of the optimum that an optimal policy may lose.
        points: the most times in a run that the error and the `measures` are taken.
        actions: the order of the numbered actions in a `policy` file or array.
        encoding: of the world's and the policy's text files, if not UTF-8, such as "gbk".
        overwrite: lets the files in `out` replace ones that no earlier export left as they are.
        progress: called with the share done.
        parameters: each goes to the algorithms that have it. A list of values makes a grid.

    Example:
        gridstudio.compare("cliff-walking", ["sarsa", "q-learning"], 5, 50, alpha=[0.1, 0.5])
    """
    sources = list(world) if isinstance(world, list | tuple) else [world]
    sources = with_encoded_files(encoding, parameters, *sources)
    measuring, rules = Measuring.of(measures, within, points), all_rules(gamma, rules or {})
    worlds, notes = sweep_worlds(sources, sizes, rules, SEED.parse_int(seed), progress)
    counts, parameters = (runs, episodes, steps, seed), parameters | {"actions": actions}
    redraw = redraw and "seed" not in rules
    plan = comparison_plan(
        worlds, algorithms, counts, parameters, measuring, redraw, notes, progress
    )
    outputs = Outputs(input_files(*sources, parameters=parameters), overwrite)
    comparison = run_plan(plan, out, executor, workers, progress, kinds, outputs)
    comparison.notes = notes
    return comparison


def all_rules(gamma: Any, rules: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values to try of each rule, the discount among them."""
    named = {str(name).strip().lower(): values for name, values in rules.items()}
    return named if gamma is None else {"gamma": gamma} | named


def comparison_plan(
    worlds: Sequence[SweptWorld],
    algorithms: Sequence[Entry] | Entry,
    counts: tuple[Any, Any, Any, Any],
    parameters: Mapping[str, Any],
    measuring: Measuring,
    redraw: bool,
    notes: list[str],
    progress: Progress,
) -> Plan:
    """Return the plan that `compare` runs. What reading a policy assumed is added to `notes`.

    `counts` are the runs, the episodes, the steps and the seed.
    """
    compiled = worlds[0].compiled
    entries = algorithms if isinstance(algorithms, list | tuple) else [algorithms]
    grid, table = {name: each for name, each in parameters.items() if each is not None}, None
    actions = grid.pop("actions", None)
    refuse_bad_order(compiled, actions)
    if "policy" in grid and not _only_names(grid["policy"]):
        _check_one_table(worlds)
        grid["policy"], table = to_policy(compiled, grid["policy"], progress, actions, notes)
    for name in (name for name in STARTS if name in grid):
        given = grid[name]
        several = listed(name, given) if _are_words(given) else [given]
        grid[name] = [to_start(compiled, name, each, progress, actions, notes) for each in several]
        if any(isinstance(each, GivenTable) for each in grid[name]):
            _check_one_table(worlds)
        if (len(worlds) > 1 or (redraw and can_be_redrawn(compiled.world))) and _is_optimal(
            several
        ):
            raise InputError(tr("Each world has its own optimal policy, so give just one world."))
    if (given := grid.get(FEATURES.name)) is not None and not isinstance(given, Number):
        if isinstance(given, str) and "." in given and not os.path.lexists(expanded(given)):
            given = [each.strip() for each in re.split("[,，]", given)]  # a name may have spaces
        is_list = isinstance(given, list) and any(np.ndim(each) != 1 for each in given)
        several = listed(FEATURES.name, given) if is_list or _are_words(given) else [given]
        grid[FEATURES.name] = [to_features(compiled, each, progress, notes) for each in several]
    return make_plan(worlds, entries, grid, *counts, table, measuring, redraw)


def _check_one_table(worlds: Sequence[SweptWorld]) -> None:
    first = worlds[0].compiled
    shapes = {each.compiled.mdp.allowed.shape for each in worlds}
    if len(shapes) > 1 or not all(first.world.numbers_like(each.compiled.world) for each in worlds):
        raise InputError(tr("One table cannot serve worlds whose states differ."))


def _are_words(given: Any) -> bool:
    """Whether a start is a list of its choices, and not a table or a file's name."""
    if isinstance(given, str):
        return bool(re.fullmatch(r"[a-z]+([,;，、； ]+[a-z]+)+", given, re.IGNORECASE))
    return isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)


def _is_optimal(starts: Sequence[Any]) -> bool:
    return any(isinstance(each, str) and each.strip().lower() == "optimal" for each in starts)


def _only_names(policy: Any) -> bool:
    words = listed("policy", policy) if isinstance(policy, str | list | tuple) else [policy]
    return all(isinstance(word, str) and word.lower() in NAMED_POLICIES for word in words)
