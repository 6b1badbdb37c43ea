"""How a learner with a Q table behaves: epsilon-greedy, softmax or UCB."""

import math

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Memory, Table, inline
from gridstudio.algorithms.equations import Assumption
from gridstudio.algorithms.parts.acting import (
    ACTION,
    DICTATED,
    EXPLORED,
    GREEDY,
    current_state,
    move,
    scripted,
)
from gridstudio.algorithms.parts.chance import draw
from gridstudio.algorithms.parts.choosing import (
    epsilon_greedy,
    fill_greedy,
    fill_softmax,
    largest,
    upper_bound,
)
from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.algorithms.parts.schedules import current_epsilon
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later

EPSILON_GREEDY, SOFTMAX, UCB = range(3)

EXPLORATION = Part(
    parameters=(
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
        Parameter(
            "temperature",
            later("Temperature τ"),
            later("High, all actions are about as likely; low, the best is nearly certain."),
            1.0,
            low=1e-6,
            high=1e6,
            only_with=("exploration", ("softmax",)),
        ),
        Parameter(
            "confidence",
            later("Confidence c"),
            later("How large a bonus an action gets for having been tried little."),
            2.0,
            low=0,
            high=1e6,
            only_with=("exploration", ("ucb",)),
        ),
    ),
    tables=(Table("odds", np.float64, ("actions",)),),
    usual={"exploration": EPSILON_GREEDY},
)


@inline
def fill_odds(run: Memory, state: int) -> None:
    """Put the chance of each action in `run.odds`."""
    if run.exploration == SOFTMAX:
        fill_softmax(run.odds, run.q[state], run.temperature)
    elif run.exploration == UCB:
        total = 0
        for action in range(run.actions):
            total += run.visits[state, action]
        log_total = math.log(max(total, 1))
        for action in range(run.actions):
            mean, tries = run.q[state, action], run.visits[state, action]
            run.odds[action] = upper_bound(mean, tries, log_total, run.confidence)
        fill_greedy(run.odds, run.odds, 0.0)
    else:
        fill_greedy(run.odds, run.q[state], current_epsilon(run))


@inline
def choose(run: Memory, state: int) -> int:
    if run.exploration == EPSILON_GREEDY:
        return epsilon_greedy(run, state, run.q[state], current_epsilon(run))
    fill_odds(run, state)
    action = draw(run, run.odds, 0, run.actions)
    run.next_manner = GREEDY if run.q[state, action] == largest(run.q[state]) else EXPLORED
    return action


@inline
def act(run: Memory) -> None:
    move(run, choose(run, current_state(run)))


@inline
def act_and_choose_next(run: Memory) -> bool:
    """Take the action chosen last time, and choose `run.next_action`, the very one taken next.

    False if that is the user's to choose, and the update must wait for it.
    """
    moves = not run.awaiting
    if moves:
        state = current_state(run)
        move(run, choose(run, state) if run.next_action == NO_ACTION else run.next_action)
    run.next_action = NO_ACTION
    by_key = run.steered and run.manner == DICTATED
    run.awaiting = moves and by_key and not run.over and not scripted(run)
    if not run.ended and not run.awaiting:
        run.next_action = choose(run, run.next_state)
    if not run.over and scripted(run):
        run.next_action = run.script[run.script_at, ACTION]
    return not run.awaiting


def next_action_assumed(run: Memory) -> list[Assumption]:
    """For learners that use `act_and_choose_next`."""
    if run.next_action == NO_ACTION or run.updated_at != run.ticks:
        return []
    return [Assumption(run.next_state, (run.next_action,), None if run.over else run.next_action)]
