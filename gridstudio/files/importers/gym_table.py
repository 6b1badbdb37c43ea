"""A Gymnasium environment's table `P`, as a table MDP."""

from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, check_outcomes, check_states
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.importers.gym_agreement import StepTest, odd_start
from gridstudio.files.importers.gym_coordinates import described
from gridstudio.files.importers.gym_play import play
from gridstudio.files.importers.table_layout import grid_columns
from gridstudio.world.table import TRANSITION, TableWorld
from gridstudio.world.table_goals import resting_states

PREFIX = "gym:"
_STATE_KEYS = ("state", "next_state")


def require_gymnasium() -> None:
    if find_spec("gymnasium") is None:
        raise InputError(tr("This needs Gymnasium. Install it: pip install 'gridstudio[gym]'"))


def read_registered(
    name: str,
    notes: list[str],
    progress: Progress = no_progress,
    check: bool = True,
    options: Mapping[str, Any] = {},
) -> TableWorld:
    """Return the table of the Gymnasium environment with this id.

    The id must be registered already: Gymnasium would import the module of any other.
    """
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
        return read_environment(env, notes, progress, check)
    finally:
        env.close()


def read_environment(
    env: Any, notes: list[str], progress: Progress = no_progress, check: bool = True
) -> TableWorld:
    """Return an environment's table as a world, with its numbering of states and actions.

    With `check`, a copy of the environment is played, and must do what its table says.
    """
    bare = getattr(env, "unwrapped", env)
    world = _read_table(bare, progress)
    probabilities = _stated_starts(bare, world)
    if probabilities is not None:
        world = _starting_by(probabilities, world)
    if check and hasattr(env, "step"):
        world = _tested(env, world, probabilities, notes, progress)
    if world.starts and (world.probabilities_of_starting()[list(world.starts)] == 0).any():
        notes.append(tr("Starts in terminal states were left out, and the others scaled up."))
    return world


def _stated_starts(bare: Any, world: TableWorld) -> Floats | None:
    """Return the probability of starting in each state, if the environment says."""
    stated = getattr(bare, "initial_state_distrib", getattr(bare, "isd", None))
    if stated is None:
        return None
    try:
        probabilities = np.asarray(stated, float).ravel()
    except (TypeError, ValueError):
        probabilities = np.zeros(0)
    total = probabilities.sum()
    if (
        len(probabilities) != len(world.state_names)
        or (probabilities < 0).any()
        or not 0 < total < np.inf
    ):
        raise InputError(
            tr("In {name}, initial_state_distrib must give each state a chance.", name=world.name)
        )
    return probabilities if abs(total - 1) < 1e-9 else probabilities / total


def _starting_by(probabilities: Floats, world: TableWorld) -> TableWorld:
    starts = np.flatnonzero(probabilities)
    weights = probabilities[starts] if np.ptp(probabilities[starts]) else np.ones(len(starts))
    return world.starting_in(dict(zip(starts.tolist(), weights.tolist(), strict=True)))


def _tested(
    env: Any, world: TableWorld, probabilities: Floats | None, notes: list[str], progress: Progress
) -> TableWorld:
    """The world, once `env` has been seen to agree. Unstated starts are those that were seen."""
    mdp, name = world.to_mdp(), world.name
    resting = resting_states(world.transitions, mdp.states)
    played = play(env, mdp, resting, progress)
    steps = StepTest(played.steps, mdp, resting)
    evidence = steps.disagreement()
    if played.renumbered and not evidence:
        state, seen = played.renumbered
        evidence = tr("state {state} was observed as {seen}", state=state, seen=seen)
    strays = [state for state in played.starts if not 0 <= state < mdp.states]
    if not evidence and (probabilities is not None or strays):
        evidence = odd_start(played.starts, np.zeros(0) if probabilities is None else probabilities)
    if evidence:
        raise InputError(
            tr(
                "{name} does not do what its table P says: {evidence}. The table's values would "
                "not be this environment's. To use the table all the same, call "
                "from_env(env, check=False).",
                name=name,
                evidence=evidence,
            )
        )
    if played.failure:
        text = tr(
            "The steps of {name} could not be tested against its table P: {reason}.",
            name=name,
            reason=played.failure,
        )
        notes.append(text)
    if odd := steps.odd_reward():
        notes.append(
            tr("The values hold only if P lists the mean of each reward: {evidence}.", evidence=odd)
        )
    if played.recoded:
        notes.append(
            tr(
                "The observations of {name} are not the numbers of its states. The values are by "
                "state, for an agent that knows its state.",
                name=name,
            )
        )
    if probabilities is None and odd_start(played.starts, world.probabilities_of_starting()):
        return _starting_as_seen(played.starts, world, notes)
    return world


def _starting_as_seen(starts: Counter[int], world: TableWorld, notes: list[str]) -> TableWorld:
    counts = np.bincount(list(starts.elements()), minlength=len(world.state_names))
    even = (counts > 0) / len(starts)
    notes.append(
        tr(
            "{name} has no initial_state_distrib, so its starts were estimated from {count:,} "
            "resets.",
            name=world.name,
            count=starts.total(),
        )
    )
    return _starting_by(counts / starts.total() if odd_start(starts, even) else even, world)


def _read_table(bare: Any, progress: Progress) -> TableWorld:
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
    names = tuple(map(str, range(states))), tuple(map(str, range(actions)))
    rows = rows[playing[rows["state"]]]
    world = TableWorld(*names, rows, columns=grid_columns(bare, rows, states), name=name)
    return described(world, bare)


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
