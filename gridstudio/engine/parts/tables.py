"""The learned tables, how they start, and the record of the entry that an update is about."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.given_table import TABLE, GivenTable
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.parts.watching import notice_error
from gridstudio.engine.state import parameter, table
from gridstudio.mdp.model import Mdp

_ZERO, _CONSTANT, _RANDOM, _TABLE = range(4)
# These parameters say how a run begins, so a change to them waits for the next run.
STARTING_ONLY = ("initial", "initial_value", "initial_policy")
_RANDOM_SPREAD = 0.01


class StateValues(Learner):
    values: Floats = table(np.float64, "states", symbol="V", learned=True, start=None, watched=True)

    @property
    def estimates(self) -> Floats:
        return self.values


class ActionValues(Learner):
    by_action = True
    q: Floats = table(
        np.float64, "states", "actions", symbol="Q", learned=True, start=None, watched=True
    )

    @property
    def estimates(self) -> Floats:
        return self.q


class OwnPolicy(Learner):
    """A policy that a planner keeps and improves."""

    policy_table: Floats = table(np.float64, "states", "actions", symbol="π({a}|{s})", watched=True)

    @property
    def route_scores(self) -> Floats:
        return self.policy_table

    def own_policy(self, states: Ints) -> Floats:
        return self.policy_table.take(states, axis=0)


class InitialValues(Learner, form_position=6):
    initial: int = parameter(
        Parameter(
            "initial",
            later("Table starts at"),
            later("A high start is optimistic: whatever is untried looks best, so it gets tried."),
            "zero",
            choices={
                "zero": later("Zero"),
                "constant": later("A constant"),
                "random": later("Small random numbers"),
                TABLE: later("From a file…"),
            },
            advanced=True,
            given=GivenTable,
        )
    )
    initial_value: float = parameter(
        Parameter(
            "initial_value",
            later("Starting value"),
            later("What every entry holds before it is learned. A terminal is always worth 0."),
            10.0,
            low=-MAX_REWARD,
            high=MAX_REWARD,
            advanced=True,
            only_with=("initial", ("constant",)),
        )
    )


def start_entries(learner: Learner, mdp: Mdp, name: str) -> None:
    """Start a learned table's new entries, which are NaN, and rule out missing actions."""
    entries, start = getattr(learner, name), learner.declared_tables[name].start
    new = ~np.isfinite(entries)
    chosen = learner if start is None and isinstance(learner, InitialValues) else None
    if chosen is None or chosen.initial in (_ZERO, _TABLE):
        np.copyto(entries, start or 0.0, where=new)
    elif chosen.initial == _CONSTANT:
        np.copyto(entries, chosen.initial_value, where=new)
    else:
        rng = np.random.default_rng([learner.rng % 2**64, *name.removeprefix("own_").encode()])
        entries[new] = rng.uniform(-_RANDOM_SPREAD, _RANDOM_SPREAD, np.count_nonzero(new))
    if entries.ndim == 2 and not mdp.deterministic:
        entries[~mdp.allowed] = -np.inf


def begin_update(learner: Learner, state: int, action: int, old: float, rate: float) -> None:
    """Record the entry that the equation is about to move. It reads these as s, a and alpha."""
    learner.updated_at, learner.updated_state, learner.updated_action = learner.ticks, state, action
    learner.earlier_old, learner.old, learner.rate = learner.old, old, rate


def end_update(learner: Learner, new: float) -> None:
    """Record the entry's new value, and show its TD error to breakpoints."""
    learner.new = new
    if learner.watching and learner.rate:
        notice_error(learner, (new - learner.old) / learner.rate)
