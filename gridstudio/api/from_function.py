"""`gridstudio.from_function`."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Integral
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_STATES
from gridstudio.core.parameters import parse_whole
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import tr
from gridstudio.world.rules import Rules
from gridstudio.world.table import START_WEIGHT, TableWorld
from gridstudio.world.table_exploring import Actions, explore, unhashable

_MOST_ACTIONS = 2**16


@checked
def from_function(
    outcomes: Callable[[Any, Any], Any],
    start: Any,
    actions: Any,
    gamma: float = 1.0,
    *,
    name: str = "",
    max_states: int = 500_000,
) -> TableWorld:
    """Return the world of all the states that a function leads to from the start.

    A state is anything hashable. A number is one coordinate, and the fields of a tuple or a
    dataclass are several. States are numbered in the order of their coordinates, or else as they
    are found; `world.state_names` lists them.

    Parameters:
        outcomes: `outcomes(state, action)` returns or yields `(probability, next_state, reward,
            done)` for each outcome, and none for an action that the state lacks. A fifth item is
            the standard deviation of normal noise around the reward.
        start: a state, a list of equally likely ones, or a dict of their chances.
        actions: a list, a count, or a function that gives a state's own.
        gamma: the discount.
        name: the world's title; by default, the function's name.
        max_states: it is refused if it has more.

    Example:
        def bet(capital, stake):
            if stake <= min(capital, 100 - capital):
                yield 0.4, capital + stake, capital + stake == 100, capital + stake == 100
                yield 0.6, capital - stake, 0, capital == stake

        gridstudio.from_function(bet, 50, range(1, 51))
    """
    rules = Rules().changed(gamma=gamma)
    most = parse_whole("max_states", max_states, 1, MAX_STATES)
    world = explore(outcomes, _start_weights(start), _listed(actions), most)
    if not len(world.transitions):
        raise InputError(tr("The function gives no outcome for any action at the start."))
    own_name = getattr(outcomes, "__name__", "")
    world.name, world.rules = name or (own_name if own_name.isidentifier() else ""), rules
    world.to_mdp()  # refuses probabilities that do not sum to 1
    return world


def _start_weights(start: Any) -> dict[Any, float]:
    if isinstance(start, Mapping):
        weights = {state: START_WEIGHT.parse_float(weight) for state, weight in start.items()}
    else:
        weights = _as_keys(start if isinstance(start, list | range) else [start])
    if not any(weights.values()):
        raise InputError(tr("At least one start needs a weight above 0."))
    return {state: weight for state, weight in weights.items() if weight}


def _listed(actions: Any) -> Actions:
    if isinstance(actions, Integral):
        return range(parse_whole("actions", actions, 1, _MOST_ACTIONS))
    if not isinstance(actions, Iterable):
        if callable(actions):
            return actions  # type: ignore[no-any-return]
        raise refusal("actions", tr("a list"), actions)
    listed = list(_as_keys(islice(actions, _MOST_ACTIONS + 1)))
    parse_whole("len(actions)", len(listed), 1, _MOST_ACTIONS)
    # A set's order changes from one start of Python to the next, and seeded runs with it.
    return sorted(listed, key=_set_order) if isinstance(actions, set | frozenset) else listed


def _set_order(action: Any) -> tuple[float, str]:
    return (action, "") if isinstance(action, int | float) else (0, repr(action))


def _as_keys(values: Iterable[Any]) -> dict[Any, float]:
    keys = {}
    for value in values:
        try:
            keys[value] = 1.0
        except TypeError:
            raise unhashable(value) from None
    return keys
