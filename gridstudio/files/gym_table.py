"""A Gymnasium environment's table `P`, as a table MDP."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import Any

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, check_outcomes, check_states
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.world.table import TRANSITION, TableWorld

PREFIX = "gym:"
_STATE_KEYS = ("state", "next_state")


def require_gymnasium() -> None:
    if find_spec("gymnasium") is None:
        raise InputError(tr("This needs Gymnasium. Install it: pip install 'gridstudio[gym]'"))


def read_registered(name: str, progress: Progress = no_progress, **options: Any) -> TableWorld:
    """Only an id that is already registered: Gymnasium would import the module of any other."""
    require_gymnasium()
    import gymnasium

    known = {each.lower(): each for each in gymnasium.registry}
    if (wanted := name.strip().lower()) not in known:
        problem = tr("Gymnasium has no environment '{name}'.", name=name)
        raise InputError(f"{problem} {did_you_mean(wanted, list(known.values()))}")
    try:
        env = gymnasium.make(known[wanted], **options)
    except (gymnasium.error.Error, ImportError, TypeError) as error:
        raise InputError(
            tr("Gymnasium cannot make {name}: {reason}", name=name, reason=error)
        ) from error
    try:
        return read_environment(env, progress)
    finally:
        env.close()


def read_environment(env: Any, progress: Progress = no_progress) -> TableWorld:
    """States and actions keep their numbers, as their names."""
    bare = getattr(env, "unwrapped", env)
    name = getattr(getattr(bare, "spec", None), "id", type(bare).__name__)
    if (table := getattr(bare, "P", None)) is None:
        raise InputError(tr("{name} has no table P of its transitions.", name=name))
    try:
        states, rows = len(table), _transitions(table, progress)
        numbered = all(((rows[key] >= 0) & (rows[key] < states)).all() for key in _STATE_KEYS)
    except (TypeError, ValueError, OverflowError) as error:
        if isinstance(error, InputError):
            raise
        numbered = False
    if not (numbered and len(rows) and rows["action"].min() >= 0):
        raise InputError(
            tr(
                "In {name}, P[state][action] must list (probability, next state, reward, "
                "terminated), with states and actions numbered from 0.",
                name=name,
            )
        )
    if not (np.abs(rows["reward"]) <= MAX_REWARD).all():
        raise InputError(tr("Rewards must be numbers no larger than {most:g}.", most=MAX_REWARD))
    actions = int(rows["action"].max()) + 1
    check_outcomes(states * actions)
    # Gymnasium writes a terminal as a state that only stays, pays nothing and ends.
    resting = (rows["next_state"] == rows["state"]) & rows["ends"] & (rows["reward"] == 0)
    playing = np.bincount(rows["state"][~resting], minlength=states) > 0
    starts = np.flatnonzero(getattr(bare, "initial_state_distrib", ()))
    names = tuple(map(str, range(states))), tuple(map(str, range(actions)))
    return TableWorld(*names, rows[playing[rows["state"]]], tuple(starts.tolist()), name=name)


def _items(numbered: Any) -> Iterable[tuple[Any, Any]]:
    return numbered.items() if isinstance(numbered, Mapping) else enumerate(numbered)


def _transitions(table: Any, progress: Progress) -> Any:
    check_states(len(table))

    def rows() -> Iterable[tuple[Any, ...]]:
        count = 0
        for done, (state, by_action) in enumerate(_items(table)):
            progress(done / len(table))
            for action, outcomes in _items(by_action):
                check_outcomes(count := count + len(outcomes))
                for probability, next_state, reward, ends in outcomes:
                    yield state, action, next_state, probability, reward, ends

    return np.fromiter(rows(), TRANSITION)
