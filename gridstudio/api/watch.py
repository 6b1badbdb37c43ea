"""`gridstudio.watch`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from gridstudio.api.arguments import is_environment, no_gamma_note, to_policy
from gridstudio.api.watch_notebook import NotebookPicture, notebook_shell
from gridstudio.api.watch_window import WindowLink
from gridstudio.api.watched_env import WatchedEnv, wrapper_for
from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.parameters import Parameter
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import tr
from gridstudio.files.importers.gym_table import read_environment
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.watching.expectation import METHODS, Expectation, rates_reader
from gridstudio.studies.watching.frames import WatchSubject
from gridstudio.studies.watching.tables import ProgramTable, TableLayout
from gridstudio.studies.watching.watched_world import WatchedWorld, grid_of
from gridstudio.studies.watching.watcher import Watcher, with_gamma

MOST_ENTRIES_CHECKED = 1_000_000
_SPEED = Parameter("speed", "speed", "", 1.0, low=0, high=1e12)


@checked
def watch(
    env: Any,
    *,
    q: Any = None,
    v: Any = None,
    expect: str | None = None,
    alpha: float | Callable[..., float] | None = None,
    gamma: float | None = None,
    epsilon: float | Callable[..., float] | None = None,
    policy: Any = None,
    show: bool = True,
    speed: float | None = None,
) -> WatchedEnv:
    """Return the environment wrapped, so that your own loop is shown and its updates are tested.

    Parameters:
        env: an environment with a table `P`. Its numbers for states and actions are kept.
        q, v: a function that returns your table, as in `lambda: agent.q`: an array, lists, a
            dict, a DataFrame or a tensor. A function of a state may return that state's row.
        expect: "q-learning", "sarsa", "expected-sarsa" or "td0", to have each update tested.
        alpha, epsilon: your numbers; or if they change, functions that return them, of nothing
            or of a state and action. Without `alpha`, any rate passes.
        gamma: your discount. One of our own environments has its world's.
        policy: the policy whose values `v` estimates, as for `train`.
        show: whether to open a window, or in a notebook a live picture.
        speed: the window's first speed, in steps a second; 0 begins paused. Without it, the
            window begins slowly and speeds up.

    Example:
        table = [[0.0] * 4 for state in range(48)]
        env = gridstudio.make_env("cliff-walking")
        env = gridstudio.watch(env, q=lambda: table, expect="q-learning", alpha=0.5, show=False)
        state, info = env.reset(seed=0)
        next_state, reward, terminated, truncated, info = env.step(0)
        table[state][0] += 0.5 * (reward + max(table[next_state]) - table[state][0])
        env.close()
        print(env.difference, env.result.steps)
    """
    if not is_environment(env) or not hasattr(env, "step"):
        raise refusal("env", tr("an environment, such as gymnasium.make returns"), env)
    if q is not None and v is not None:
        raise InputError(tr("Give q or v, not both."))
    given, by_action, rates = v if q is None else q, v is None, rates_reader(alpha, epsilon)
    is_table = hasattr(given, "__getitem__") and not isinstance(given, str | bytes | np.generic)
    if not (given is None or is_table or callable(given)):
        raise refusal("q" if by_action else "v", tr("a function that returns your table"), given)
    world, has_gamma = _world_of(env, gamma)
    algorithm = expect and _algorithm(expect, given is not None, by_action, has_gamma, epsilon)
    mdp, states = world.compiled.mdp, len(getattr(env, "unwrapped", env).P)
    shape = world.shape if states == mdp.states else (states,)
    layout = TableLayout(states, world.action_names, by_action, shape)
    if algorithm and (entries := states * layout.columns) > MOST_ENTRIES_CHECKED:
        raise LimitError(
            tr(
                "The table has {count:,} entries; with expect the limit is {limit:,}.",
                count=entries,
                limit=MOST_ENTRIES_CHECKED,
            )
        )
    subject = WatchSubject(world, Expectation(algorithm, mdp.gamma) if algorithm else None)
    if policy is not None or algorithm == "td0":
        subject = replace(subject, policy=_policy(world, "random" if policy is None else policy))
    elif algorithm in ("sarsa", "expected-sarsa") and epsilon is not None and not callable(epsilon):
        subject = replace(subject, epsilon=float(epsilon))
    if speed is not None:
        speed = _SPEED.parse_float(_SPEED.high if str(speed) == "inf" else speed)
    watcher = Watcher(env, subject, None if given is None else ProgramTable(given, layout), rates)
    if show:
        shell = notebook_shell()
        watcher.screen = (
            NotebookPicture(watcher, shell) if shell else WindowLink.open(watcher, speed)
        )
    return wrapper_for(env)(watcher, [] if has_gamma else [no_gamma_note()])


def _world_of(env: Any, gamma: float | None) -> tuple[WatchedWorld, bool]:
    """Return the environment's world, and whether its discount is known."""
    bare = getattr(env, "unwrapped", env)
    if isinstance(own := getattr(bare, "compiled", None), CompiledWorld):
        return WatchedWorld(own if gamma is None else with_gamma(own, gamma)), True
    # It is not played, as `from_env` would: the program's own steps are held against the table.
    table = read_environment(env, [], check=False)
    table.rules = table.rules.changed(gamma=1.0 if gamma is None else gamma)
    return WatchedWorld(CompiledWorld.of(table), grid_of(bare, table)), gamma is not None


def _algorithm(expect: str, has_table: bool, by_action: bool, has_gamma: bool, epsilon: Any) -> str:
    spellings = {name.replace("-", ""): name for name in METHODS}
    if not (name := spellings.get("".join(filter(str.isalnum, expect.lower())))):
        raise InputError(
            tr(
                "expect must be one of: {names}. For another algorithm, log its steps and use "
                "replay.",
                names=", ".join(METHODS),
            )
        )
    if not has_table or by_action == (name == "td0"):
        needed = "v=lambda: V" if name == "td0" else "q=lambda: Q"
    elif not has_gamma:
        needed = "gamma=0.99"
    elif name == "expected-sarsa" and epsilon is None:
        needed = "epsilon=0.1"
    else:
        return name
    raise InputError(
        tr(
            "To test the updates of {algorithm}, watch needs your {name}, as in {example}.",
            algorithm=name,
            name=needed.partition("=")[0],
            example=needed,
        )
    )


def _policy(world: WatchedWorld, policy: Any) -> Floats:
    compiled = world.compiled
    name, table = to_policy(compiled, policy, actions=list(compiled.world.action_names))
    return compiled.policy(name, table=table)
