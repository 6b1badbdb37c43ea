"""The learning rate and epsilon, constant or falling."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Memory, Table, inline
from gridstudio.algorithms.parts.acting import episode_index
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.mdp.model import Mdp

CONSTANT, DECAYING, BY_COUNT = range(3)


def _decay(name: str) -> tuple[Parameter, Parameter]:
    only_with = (f"{name}_schedule", ("decay",))
    return (
        Parameter(
            f"{name}_decay",
            later("Decay"),
            later("It is multiplied by this after each episode."),
            0.995,
            low=0,
            high=1,
            advanced=True,
            only_with=only_with,
        ),
        Parameter(
            f"{name}_min",
            later("Lowest"),
            later("It decays no further than this."),
            0.0,
            low=0,
            high=1,
            advanced=True,
            only_with=only_with,
        ),
    )


def _adapt_rate(run: Memory, mdp: Mdp) -> None:
    run.alpha_episode = -1
    # On switching to 1/n in mid-run, starting n at 1 would wipe out what was learned.
    if run.alpha_schedule == BY_COUNT and not run.counting:
        spread = run.visits.sum(axis=1, keepdims=True) // run.updates.shape[1]
        run.updates[:] = run.visits if run.updates.shape == run.visits.shape else spread
    run.counting = run.alpha_schedule == BY_COUNT


def _adapt_epsilon(run: Memory, mdp: Mdp) -> None:
    run.epsilon_episode = -1


def learning_rate(columns: str | int) -> Part:
    """Alpha, for a table with this many entries a state."""
    return Part(
        parameters=(
            Parameter(
                "alpha",
                later("Learning rate α"),
                later("How far each update moves an entry toward its target."),
                0.1,
                low=0,
                high=1,
                only_with=("alpha_schedule", ("constant", "decay")),
            ),
            Parameter(
                "alpha_schedule",
                later("α over time"),
                later("A constant rate keeps adapting; a falling one lets the entries settle."),
                "constant",
                choices={
                    "constant": later("Constant"),
                    "decay": later("Decaying"),
                    "1/n": later("1/n, for each entry"),
                },
                advanced=True,
            ),
            *_decay("alpha"),
            Parameter(
                "alpha_power",
                later("Power of n"),
                later("The n-th update of an entry has the rate 1/n to this power. 1 averages."),
                1.0,
                low=0,
                high=1,
                advanced=True,
                only_with=("alpha_schedule", ("1/n",)),
            ),
        ),
        numbers={"alpha_now": 0.0, "alpha_episode": -1, "counting": False},
        tables=(Table("updates", np.int64, ("states", columns)),),
        usual={"alpha_schedule": CONSTANT},
        adapt=_adapt_rate,
    )


RATE_BY_PAIR = learning_rate("actions")
RATE_BY_STATE = learning_rate(1)

EPSILON = Part(
    parameters=(
        Parameter(
            "epsilon",
            later("Exploration ε"),
            later("The chance of choosing among all actions at random, not greedily."),
            0.1,
            low=0,
            high=1,
            only_with=("exploration", ("epsilon-greedy",)),
        ),
        Parameter(
            "epsilon_schedule",
            later("ε over time"),
            later("Exploring less and less lets the agent profit from what it has learned."),
            "constant",
            choices={"constant": later("Constant"), "decay": later("Decaying")},
            advanced=True,
            only_with=("exploration", ("epsilon-greedy",)),
        ),
        *_decay("epsilon"),
    ),
    numbers={"epsilon_now": 0.0, "epsilon_episode": -1},
    usual={"epsilon_schedule": CONSTANT},
    adapt=_adapt_epsilon,
)


@inline
def _decayed(start: float, decay: float, floor: float, episode: int) -> float:
    return float(max(start * decay ** float(episode), min(floor, start)))


@inline
def rate_of(run: Memory, state: int, column: int) -> float:
    """The rate of an entry's latest update. A state's value is in column 0."""
    if run.alpha_schedule == CONSTANT:
        return float(run.alpha)
    if run.alpha_schedule == BY_COUNT:
        count = max(run.updates[state, column], 1)
        return float(1 / count if run.alpha_power == 1 else count**-run.alpha_power)
    if run.alpha_episode != episode_index(run):
        run.alpha_episode = episode_index(run)
        run.alpha_now = _decayed(run.alpha, run.alpha_decay, run.alpha_min, run.alpha_episode)
    return float(run.alpha_now)


@inline
def next_rate(run: Memory, state: int, column: int) -> float:
    """Count one more update of an entry, and give its rate."""
    if run.alpha_schedule == BY_COUNT:
        run.updates[state, column] += 1
    return rate_of(run, state, column)


@inline
def current_epsilon(run: Memory) -> float:
    if run.epsilon_schedule == CONSTANT:
        return float(run.epsilon)
    if run.epsilon_episode != episode_index(run):
        episode = run.epsilon_episode = episode_index(run)
        run.epsilon_now = _decayed(run.epsilon, run.epsilon_decay, run.epsilon_min, episode)
    return float(run.epsilon_now)
