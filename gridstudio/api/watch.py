"""`gridstudio.watch`."""

import atexit
import copy
import logging
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from gridstudio.api.arguments import is_environment, no_gamma_note, to_policy
from gridstudio.api.user_result import UserResult
from gridstudio.api.watch_notebook import NotebookPicture, notebook_shell
from gridstudio.api.watch_window import WindowLink
from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.parameters import Parameter
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import tr
from gridstudio.files.importers.gym_table import read_environment
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.watching.expectation import METHODS, Expectation, rates_reader
from gridstudio.studies.watching.frames import Stage, Subject
from gridstudio.studies.watching.tables import ProgramTable, TableLayout
from gridstudio.studies.watching.watched_world import WatchedWorld, grid_of
from gridstudio.studies.watching.watcher import Watcher, with_gamma

if TYPE_CHECKING:
    from gridstudio.studies.watching.difference import WatchedDifference

MOST_ENTRIES_CHECKED = 1_000_000
_LOG = logging.getLogger("gridstudio")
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
) -> "WatchedEnv":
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
    if isinstance(given, str | int | float):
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
    subject = Subject(world, Expectation(algorithm, mdp.gamma) if algorithm else None)
    if policy is not None or algorithm == "td0":
        subject = replace(subject, policy=_policy(world, "random" if policy is None else policy))
    elif algorithm in ("sarsa", "expected-sarsa") and epsilon is not None and not callable(epsilon):
        subject = replace(subject, epsilon=float(epsilon))
    first_speed = None if speed is None else _SPEED.parse_float(1e12 if speed == np.inf else speed)
    watcher = Watcher(env, subject, None if given is None else ProgramTable(given, layout), rates)
    if show:
        shell = notebook_shell()
        watcher.screen = (
            NotebookPicture(watcher, shell) if shell else WindowLink.open(watcher, first_speed)
        )
    return _wrapper_for(env)(watcher, [] if has_gamma else [no_gamma_note()])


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


class WatchedEnv:
    """An environment that is being watched. All else is passed on to the one that it wraps."""

    def __init__(self, watcher: Watcher, notes: list[str]) -> None:
        vars(self).update(env=watcher.env, _watcher=watcher, _report=_Report(watcher, notes))

    if TYPE_CHECKING:
        env: Any
        _watcher: Watcher
        _report: "_Report"

    def step(self, action: Any) -> Any:
        return self._watcher.step(action)

    def reset(self, *arguments: Any, **options: Any) -> Any:
        return self._watcher.reset(*arguments, **options)

    def close(self) -> None:
        """Test the last update, report what was found, and close the environment."""
        self._report.finish(Stage.CLOSED)
        if hasattr(self.env, "close"):
            self.env.close()

    @property
    def difference(self) -> "WatchedDifference | None":
        """The first update that is not the expected one, with the mistake if that is sure."""
        return self._report.difference()

    @property
    def updates_checked(self) -> int:
        """How many updates have changed an entry, and been held against the expected one."""
        self._watcher.catch_up()
        return self._watcher.check.checked if self._watcher.check else 0

    @property
    def result(self) -> UserResult:
        """The program's table and episodes, as they are now or as they were at `close`."""
        return self._report.result()

    def __getattr__(self, name: str) -> Any:
        if name == "env" or name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.env, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_own = name.startswith("_") or name == "env" or hasattr(type(self), name)
        if is_own or not hasattr(self.env, name):
            super().__setattr__(name, value)
        else:
            setattr(self.env, name, value)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        """A copy, as a planner may make to try out moves, is of the bare environment."""
        return copy.copy, (self.env,)

    def __enter__(self) -> "WatchedEnv":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def _wrapper_for(env: Any) -> type[WatchedEnv]:
    """Gymnasium's own wrappers go only around one of its environments, so this is one if it can."""
    gymnasium = sys.modules.get("gymnasium")
    return _gymnasium_wrapper() if gymnasium and isinstance(env, gymnasium.Env) else WatchedEnv


@cache
def _gymnasium_wrapper() -> type[WatchedEnv]:
    import gymnasium

    def begin(self: Any, watcher: Watcher, notes: list[str]) -> None:
        WatchedEnv.__init__(self, watcher, notes)
        gymnasium.Wrapper.__init__(self, watcher.env)

    # The spec is the wrapped one's, so that making it again gives no second window.
    members = {"__init__": begin, "spec": property(lambda self: self.env.spec)}
    return type("WatchedEnv", (WatchedEnv, gymnasium.Wrapper), members)


class _Report:
    """What a watcher has found. It is logged at `close`, or else when the program ends."""

    def __init__(self, watcher: Watcher, notes: list[str]) -> None:
        self._watcher, self._notes = watcher, notes
        self._found: tuple[int, WatchedDifference] | None = None  # with the count of wrong updates
        self._closed: tuple[int, UserResult | None] | None = None  # with the count of steps
        self._said = set[str]()
        if watcher.screen or watcher.check:
            atexit.register(self._at_exit)

    def difference(self, fresh: bool = False) -> "WatchedDifference | None":
        watcher, check = self._watcher, self._watcher.check
        watcher.catch_up()
        if not check or not check.is_accusing(at_end=True):
            return None
        # A loop may ask at every step, so the search is made again only with much more to go on.
        count = check.log.wrong or -watcher.steps
        if not self._found or (
            count != self._found[0] and (fresh or abs(count - self._found[0]) > abs(count) / 8)
        ):
            from gridstudio.studies.watching.difference import difference_in

            evidence = check.evidence(at_end=True)
            assert evidence is not None
            self._found = count, difference_in(evidence, watcher.current_subject().world)
        return self._found[1]

    def result(self) -> UserResult:
        watcher = self._watcher
        watcher.catch_up()
        is_closed = self._closed and self._closed[0] == watcher.steps
        if result := self._closed[1] if self._closed and is_closed else self._result_now():
            return result
        if watcher.table is None:
            raise InputError(tr("There is no table: give watch q=lambda: Q, or v=lambda: V."))
        raise InputError(self._absence())

    def _absence(self) -> str:
        reason = self._watcher.table and self._watcher.table.absence
        return tr("Your table could not be had: {reason}", reason=reason or tr("it is empty"))

    def _result_now(self) -> UserResult | None:
        watcher = self._watcher
        compiled = watcher.current_subject().world.compiled
        if (entries := watcher.entries()) is None:
            return None
        return UserResult(
            compiled,
            entries,
            visits=watcher.visits(),
            returns=watcher.returns,
            lengths=watcher.lengths,
            steps=watcher.steps,
            notes=[*self._notes, *map(tr, watcher.notes(at_end=True))],
        )

    def finish(self, stage: Stage) -> None:
        watcher = self._watcher
        watcher.end_episode()
        if not self._closed or self._closed[0] != watcher.steps:
            self._closed = watcher.steps, self._result_now() if watcher.steps else None
            notes = list(map(tr, watcher.notes(at_end=True)))
            if watcher.table and watcher.steps and not self._closed[1]:
                notes = [self._absence()]
            difference = self.difference(fresh=True)
            if difference and not isinstance(watcher.screen, NotebookPicture):
                notes.append(difference.as_text())
            for note in notes:
                if note not in self._said:
                    _LOG.warning(note)
            self._said.update(notes)
        if watcher.screen:
            watcher.screen.finish(stage)
        else:
            atexit.unregister(self._at_exit)

    def _at_exit(self) -> None:
        """After Ctrl+C the window is told nothing, and so closes with the program."""
        if isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
            self._watcher.screen = None
        try:
            self.finish(Stage.ENDED)
        except InputError as error:
            if str(error) != str(getattr(sys, "last_value", "")):
                _LOG.warning(error)
