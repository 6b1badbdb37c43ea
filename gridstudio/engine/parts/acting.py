"""An agent in the world: episodes, moves, and moves dictated by keys or by a log."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import (
    NO_ACTION,
    Checks,
    Learner,
    has_action,
    is_noisy,
    log_episode,
    sample_outcome,
    sample_reward,
)
from gridstudio.engine.parts.random_numbers import random_bits, random_index, share_of
from gridstudio.engine.parts.watching import notice_arrival
from gridstudio.engine.state import index, length, number, parameter, rarely, setting, table, widen
from gridstudio.mdp.model import Mdp

TRAIL = 256
LONGEST_EPISODE = 10**7
# The columns of `Acting.script`. A start or an outcome of -1 is left to chance.
START, ACTION, OUTCOME, CUT = range(4)
# How the last action came about.
GREEDY, EXPLORED, SAMPLED, DICTATED = range(4)
STEP_CAP = Parameter(
    "step_cap",
    later("Step cap"),
    later(
        "An episode is cut short after this many steps. "
        "0 means 100 for each state, kept between 10,000 and 1,000,000."
    ),
    0,
    low=0,
    high=LONGEST_EPISODE,
    zero_is_automatic=True,
    advanced=True,
)


class Acting(Learner, form_position=7):
    step_cap: int = parameter(STEP_CAP)
    cap: int = setting(0)

    start_count: int = length()
    starts: Ints = table(np.uint32, "start_count", given=True)
    # The running sum of the starts' probabilities, unless they are equally likely.
    weighted_starts: int = length()
    start_bounds: Floats = table(np.float64, "weighted_starts", given=True)

    # The last move, made at tick `moved_at`.
    moved_at: int = number(0)
    state: int = index()
    action: int = index()
    outcome: int = index()
    next_state: int = index()
    reward: float = number(0.0)
    ended: bool = number(False)
    truncated: bool = number(False)
    manner: int = number(GREEDY)
    # The action already chosen for the next move, if any, and how.
    next_action: int = number(NO_ACTION)
    next_manner: int = number(GREEDY)

    over: bool = number(True)
    episode_steps: int = number(0, most=LONGEST_EPISODE)
    episode_return: float = number(0.0)
    cut_episodes: int = number(0)
    visits: Ints = table(np.int64, "states", "actions", symbol="N")
    # The outcomes of the latest steps, in a ring. Those before `trail_from` are of an older MDP.
    trail: Ints = table(np.uint32, TRAIL)
    trail_from: int = number(0)

    # Moves that are dictated: by keys if `steered`, or else by a log.
    script_length: int = length(usual=0)
    script: Ints = table(np.int64, "script_length", 4, given=True)
    script_at: int = index()
    # What the first of those moves paid, where rewards are noisy. NaN is left to chance.
    scripted_rewards: int = length(usual=0)
    script_rewards: Floats = table(np.float64, "scripted_rewards", given=True)
    steered: bool = setting(False, usual=False)
    # True while the update of the last move waits for the user's next key.
    awaiting: bool = number(False)

    @classmethod
    def check(cls, mdp: Mdp) -> None:
        super().check(mdp)
        if not len(mdp.starts):
            raise InputError(tr("There is nowhere to start: paint a start or some floor."))

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        bounds = (
            np.zeros(0) if mdp.start_probabilities is None else mdp.start_probabilities.cumsum()
        )
        self.start_count, self.weighted_starts = len(mdp.starts), len(bounds)
        self.starts, self.start_bounds = mdp.starts, bounds
        self.cap = self.step_cap or default_cap(mdp)

    def abandon_episode(self) -> None:
        super().abandon_episode()
        if not self.over and self.episode_steps:
            self.truncated = True
            end_episode(self)
        self.over, self.awaiting, self.next_action, self.episode_steps = True, False, NO_ACTION, 0
        self.state = self.action = self.outcome = self.next_state = 0

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        if self.moved_at or self.awaiting:
            yield "state", self.state < self.states and self.action < self.actions
        if self.moved_at:
            yield "outcome", self.outcome in mdp.outcomes(self.state, self.action)
        if self.moved_at or self.busy or not self.over:
            yield "next_state", self.next_state < self.states
            yield "next_action", self.next_action < self.actions
        if not self.over:
            state, action = self.next_state, self.next_action
            yield "next_state", mdp.playing[state]
            yield "next_action", action == NO_ACTION or mdp.allowed[state, action]
        if self.awaiting:
            yield "awaiting", not self.over and self.episode_steps
            yield "action", mdp.allowed[self.state, self.action]
        yield "manner", max(self.manner, self.next_manner) <= DICTATED
        yield "reward", abs(self.reward) < np.inf
        yield "trail_from", self.trail_from <= self.steps
        latest = np.arange(max(self.trail_from, self.steps - TRAIL), self.steps)
        yield "trail", (self.trail[latest % TRAIL] < self.outcomes).all()


def default_cap(mdp: Mdp) -> int:
    """Return the steps after which an episode is cut short, unless the user says otherwise."""
    return min(max(100 * int(np.count_nonzero(mdp.standable)), 10**4), 10**6)


def scripted(learner: Acting) -> bool:
    return rarely(learner.script_at < learner.script_length)


def episode_index(learner: Acting) -> int:
    """Return the index of the episode that the last move belongs to."""
    return learner.episodes - 1 if learner.over else learner.episodes


def begin_episode(learner: Acting, state: int) -> None:
    if scripted(learner) and learner.script[learner.script_at, START] >= 0:
        state = learner.script[learner.script_at, START]
    learner.next_state = state
    learner.over = False
    learner.episode_steps = 0
    learner.episode_return = 0.0
    learner.next_action = NO_ACTION


def current_state(learner: Acting) -> int:
    """Return where the agent stands. If the last episode is over, this begins the next."""
    if rarely(learner.over):
        begin_episode(learner, widen(learner.starts[_draw_start(learner)]))
    return learner.next_state


def _draw_start(learner: Acting) -> int:
    if not learner.weighted_starts:
        return random_index(learner, learner.start_count)
    share, low, high = share_of(random_bits(learner)), 0, learner.start_count - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (low, middle) if share < learner.start_bounds[middle] else (middle + 1, high)
    return low


def move(learner: Acting, action: int) -> None:
    """Take the action that was just chosen, unless the script dictates another."""
    learner.state, learner.action, learner.manner = learner.next_state, action, learner.next_manner
    outcome, cut, logged_reward = -1, False, np.nan
    if scripted(learner):
        learner.action, learner.manner = learner.script[learner.script_at, ACTION], DICTATED
        outcome, cut = (
            learner.script[learner.script_at, OUTCOME],
            learner.script[learner.script_at, CUT] > 0,
        )
        if learner.script_at < learner.scripted_rewards:
            logged_reward = learner.script_rewards[learner.script_at]
        learner.script_at += 1
        # Only an edited file can dictate an action that the state lacks.
        while not has_action(learner, learner.state, learner.action):
            learner.action = (learner.action + 1) % learner.actions
    # Drawn even if it is dictated, so that a run's own log meets the same later draws.
    drawn = sample_outcome(learner, learner.state, learner.action)
    learner.outcome = outcome if outcome >= 0 else drawn
    learner.next_state = learner.next_states[learner.outcome]
    learner.reward = sample_reward(learner, learner.outcome)
    if is_noisy(learner, learner.outcome) and not np.isnan(logged_reward):
        learner.reward = logged_reward
    learner.ended = learner.ends[learner.outcome]

    learner.visits[learner.state, learner.action] += 1
    learner.trail[learner.steps & (TRAIL - 1)] = learner.outcome
    learner.moved_at = learner.ticks
    learner.steps += 1
    learner.episode_steps += 1
    learner.episode_return += learner.reward
    learner.truncated = False
    notice_arrival(learner, learner.next_state)
    if rarely(learner.ended) or rarely(cut) or rarely(learner.episode_steps >= learner.cap):
        learner.truncated = not learner.ended
        end_episode(learner)


def end_episode(learner: Acting) -> None:
    learner.over = True
    learner.cut_episodes += learner.truncated
    log_episode(learner, learner.episode_return, learner.episode_steps, learner.truncated)
