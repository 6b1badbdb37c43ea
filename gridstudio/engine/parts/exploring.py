"""How a learner with a Q table behaves: ε-greedy, softmax or UCB."""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.explaining.lines import Assumption
from gridstudio.engine.parts.acting import (
    ACTION,
    DICTATED,
    EXPLORED,
    GREEDY,
    Acting,
    current_state,
    move,
    scripted,
)
from gridstudio.engine.parts.choosing import (
    epsilon_greedy,
    fill_greedy,
    fill_softmax,
    largest,
    upper_bound,
)
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.random_numbers import draw
from gridstudio.engine.parts.schedules import Epsilon, current_epsilon
from gridstudio.engine.parts.tables import ActionValues
from gridstudio.engine.state import parameter, table

Agent = TypeVar("Agent", bound=Acting)

EPSILON_GREEDY, SOFTMAX, UCB = range(3)
CONFIDENCE = Parameter(
    "confidence",
    later("Confidence c"),
    later("How large a bonus an action gets for having been tried little."),
    2.0,
    low=0,
    high=1e6,
    only_with=("exploration", ("ucb",)),
)


class Exploring(ActionValues, Epsilon, form_position=4):
    exploration: int = parameter(
        Parameter(
            "exploration",
            later("Explore by"),
            later("How the agent comes to try actions that do not look best."),
            "epsilon-greedy",
            choices={
                "epsilon-greedy": later("ε-greedy"),
                "softmax": later("Softmax"),
                "ucb": later("Upper confidence bound"),
            },
            advanced=True,
        ),
        usual=EPSILON_GREEDY,
    )
    temperature: float = parameter(
        Parameter(
            "temperature",
            later("Temperature τ"),
            later("High, all actions are about as likely; low, the best is nearly certain."),
            1.0,
            low=1e-6,
            high=1e6,
            only_with=("exploration", ("softmax",)),
        )
    )
    confidence: float = parameter(CONFIDENCE)
    action_probabilities: Floats = table(np.float64, "actions", symbol="π({a}|S′)")


def fill_probabilities(learner: Exploring, state: int) -> None:
    """Put the probability of each action in `learner.action_probabilities`."""
    if learner.exploration == SOFTMAX:
        fill_softmax(learner.action_probabilities, learner.q[state], learner.temperature)
    elif learner.exploration == UCB:
        total = 0
        for action in range(learner.actions):
            total += learner.visits[state, action]
        log_total = math.log(max(total, 1))
        for action in range(learner.actions):
            mean, tries = learner.q[state, action], learner.visits[state, action]
            learner.action_probabilities[action] = upper_bound(
                mean, tries, log_total, learner.confidence
            )
        fill_greedy(learner.action_probabilities, learner.action_probabilities, 0.0)
    else:
        fill_greedy(learner.action_probabilities, learner.q[state], current_epsilon(learner))


def choose(learner: Exploring, state: int) -> int:
    if learner.exploration == EPSILON_GREEDY:
        return epsilon_greedy(learner, state, learner.q[state], current_epsilon(learner))
    fill_probabilities(learner, state)
    action = draw(learner, learner.action_probabilities, 0, learner.actions)
    learner.next_manner = (
        GREEDY if learner.q[state, action] == largest(learner.q[state]) else EXPLORED
    )
    return action


def acting_by(choose: Callable[[Agent, int], int]) -> Callable[[Agent], bool]:
    """Return a function that makes one move, by the action that `choose` gives."""

    def act(learner: Agent) -> bool:
        move(learner, choose(learner, current_state(learner)))
        return True

    return act


def acting_ahead_by(choose: Callable[[Agent, int], int]) -> Callable[[Agent], bool]:
    """Return a function that takes the action chosen last time, and chooses `next_action`.

    It returns False if that action is the user's to choose, and the update must wait for it.
    """

    def act(learner: Agent) -> bool:
        moves = not learner.awaiting
        if moves:
            state, action = current_state(learner), learner.next_action
            move(learner, choose(learner, state) if action == NO_ACTION else action)
        learner.next_action = NO_ACTION
        by_key = learner.steered and learner.manner == DICTATED
        learner.awaiting = moves and by_key and not learner.over and not scripted(learner)
        if not learner.ended and not learner.awaiting:
            learner.next_action = choose(learner, learner.next_state)
        if not learner.over and scripted(learner):
            learner.next_action = learner.script[learner.script_at, ACTION]
        return not learner.awaiting

    return act


act, act_and_choose_next = acting_by(choose), acting_ahead_by(choose)


class ChoosingAhead(Acting):
    """A learner whose targets use the very action that it takes next, as Sarsa's do."""

    def assumptions(self) -> list[Assumption]:
        if self.next_action == NO_ACTION:
            return []
        taken = None if self.over else self.next_action
        return [Assumption(self.next_state, (self.next_action,), taken)]
