"""The learning rate and epsilon, constant or falling."""

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.parts.acting import Acting, episode_index
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.state import length, number, parameter, table
from gridstudio.mdp.model import Mdp

CONSTANT, DECAYING, BY_COUNT = range(3)


def _decay(name: str) -> Parameter:
    label, about = later("Decay"), later("It is multiplied by this after each episode.")
    only_with = (f"{name}_schedule", ("decay",))
    return Parameter(f"{name}_decay", label, about, 0.995, 0, 1, advanced=True, only_with=only_with)


def _floor(name: str) -> Parameter:
    label, about = later("Lowest"), later("It decays no further than this.")
    only_with = (f"{name}_schedule", ("decay",))
    return Parameter(f"{name}_min", label, about, 0.0, 0, 1, advanced=True, only_with=only_with)


class LearningRate(Acting, form_position=1):
    alpha: float = parameter(
        Parameter(
            "alpha",
            later("Learning rate α"),
            later("How far each update moves an entry toward its target."),
            0.1,
            low=0,
            high=1,
            only_with=("alpha_schedule", ("constant", "decay")),
        )
    )
    alpha_schedule: int = parameter(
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
        usual=CONSTANT,
    )
    alpha_decay: float = parameter(_decay("alpha"))
    alpha_min: float = parameter(_floor("alpha"))
    alpha_power: float = parameter(
        Parameter(
            "alpha_power",
            later("Power of n"),
            later("The n-th update of an entry has the rate 1/n to this power. 1 averages."),
            1.0,
            low=0,
            high=1,
            advanced=True,
            only_with=("alpha_schedule", ("1/n",)),
        )
    )
    # The decayed rate of episode `alpha_episode`.
    alpha_now: float = number(0.0)
    alpha_episode: int = number(-1)
    # Each entry's updates, counted only while the rate is 1/n.
    counting: bool = number(False)
    rate_columns: int = length()
    updates: Ints = table(np.int64, "states", "rate_columns")

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.rate_columns = mdp.actions if self.by_action else 1

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.alpha_episode = -1
        # On switching to 1/n in mid-run, starting n at 1 would wipe out what was learned.
        if self.alpha_schedule == BY_COUNT and not self.counting:
            spread = self.visits.sum(axis=1, keepdims=True) // self.rate_columns
            self.updates[:] = self.visits if self.rate_columns == self.actions else spread
        self.counting = self.alpha_schedule == BY_COUNT

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "alpha_now", 0 <= self.alpha_now <= 1

    def target_parts(self) -> tuple[float, float, float] | None:
        return self.rate, self.reward, self.gamma


class Epsilon(Acting, form_position=3):
    epsilon: float = parameter(
        Parameter(
            "epsilon",
            later("Exploration ε"),
            later("The chance of choosing among all actions at random, not greedily."),
            0.1,
            low=0,
            high=1,
            only_with=("exploration", ("epsilon-greedy",)),
        )
    )
    epsilon_schedule: int = parameter(
        Parameter(
            "epsilon_schedule",
            later("ε over time"),
            later("Exploring less and less lets the agent profit from what it has learned."),
            "constant",
            choices={"constant": later("Constant"), "decay": later("Decaying")},
            advanced=True,
            only_with=("exploration", ("epsilon-greedy",)),
        ),
        usual=CONSTANT,
    )
    epsilon_decay: float = parameter(_decay("epsilon"))
    epsilon_min: float = parameter(_floor("epsilon"))
    # The decayed ε of episode `epsilon_episode`.
    epsilon_now: float = number(0.0)
    epsilon_episode: int = number(-1)

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.epsilon_episode = -1

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "epsilon_now", 0 <= self.epsilon_now <= 1


def _decayed(start: float, decay: float, floor: float, episode: int) -> float:
    return float(max(start * decay ** float(episode), min(floor, start)))


def rate_of(learner: LearningRate, state: int, column: int, ahead: int) -> float:
    """Return the rate of an entry's latest update, or of one `ahead`. V is in column 0."""
    if learner.alpha_schedule == CONSTANT:
        return learner.alpha
    if learner.alpha_schedule == BY_COUNT:
        count = max(learner.updates[state, column] + ahead, 1)
        power = learner.alpha_power
        # As a numpy integer, the count would be raised by a routine that rounds differently.
        return float(1 / count if power == 1 else float(count) ** -power)
    if learner.alpha_episode != episode_index(learner):
        episode = learner.alpha_episode = episode_index(learner)
        learner.alpha_now = _decayed(learner.alpha, learner.alpha_decay, learner.alpha_min, episode)
    return learner.alpha_now


def next_rate(learner: LearningRate, state: int, column: int) -> float:
    """Count one more update of an entry, and return its rate."""
    if learner.alpha_schedule == BY_COUNT:
        learner.updates[state, column] += 1
    return rate_of(learner, state, column, 0)


def current_epsilon(learner: Epsilon) -> float:
    if learner.epsilon_schedule == CONSTANT:
        return learner.epsilon
    if learner.epsilon_episode != episode_index(learner):
        episode = learner.epsilon_episode = episode_index(learner)
        learner.epsilon_now = _decayed(
            learner.epsilon, learner.epsilon_decay, learner.epsilon_min, episode
        )
    return learner.epsilon_now
