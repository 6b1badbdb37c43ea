"""An agent in the world: episodes, moves, and moves dictated by keys or by a log."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, rarely, widen
from gridstudio.algorithms.parts.chance import random_bits, random_index, share_of
from gridstudio.algorithms.parts.core import NO_ACTION, log_episode, sample_outcome
from gridstudio.algorithms.parts.watching import notice_arrival
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.mdp.model import Mdp

TRAIL = 256
LONGEST_EPISODE = 10**7
# The columns of `run.script`. A start or an outcome of -1 is left to chance.
START, ACTION, OUTCOME, CUT = range(4)
# How the last action came about.
GREEDY, EXPLORED, SAMPLED, DICTATED = range(4)


def _check(mdp: Mdp) -> None:
    if not len(mdp.starts):
        raise InputError(tr("There is nowhere to start: paint a start or some floor."))


def _configure(run: Memory, mdp: Mdp) -> None:
    run.start_count = len(mdp.starts)
    run.starts = mdp.starts
    bounds = np.zeros(0) if mdp.start_chances is None else mdp.start_chances.cumsum()
    run.weighted_starts = len(bounds)
    run.start_bounds = bounds
    run.cap = run.step_cap or min(max(100 * np.count_nonzero(mdp.standable), 10**4), 10**6)


def _abandon(run: Memory) -> None:
    if not run.over and run.episode_steps:
        run.truncated = True
        end_episode(run)
    run.over, run.awaiting, run.next_action, run.episode_steps = True, False, NO_ACTION, 0
    run.state = run.action = run.outcome = run.next_state = 0


ACTING = Part(
    parameters=(
        Parameter(
            "step_cap",
            later("Step cap"),
            later(
                "An episode is cut short after this many steps. "
                "0 means 100 for each state, kept between 10,000 and 1,000,000."
            ),
            0,
            low=0,
            high=LONGEST_EPISODE,
            advanced=True,
        ),
    ),
    settings={
        **dict.fromkeys(("start_count", "weighted_starts", "script_length"), Index()),
        "cap": 0,
        "steered": False,
    },
    numbers={
        # The last move.
        **dict.fromkeys(("state", "action", "outcome", "next_state"), Index()),
        **dict.fromkeys(("ended", "truncated"), False),
        "reward": 0.0,
        "manner": GREEDY,
        # The action already chosen for the next move, if any, and how.
        "next_action": NO_ACTION,
        "next_manner": GREEDY,
        # True while the update of the last move waits for the user's next key.
        "awaiting": False,
        "over": True,
        "episode_steps": 0,
        "episode_return": 0.0,
        "cut_episodes": 0,
        "script_at": Index(),
        # The tick of the last move, and the step since which outcomes are those of today's MDP.
        "moved_at": 0,
        "trail_from": 0,
    },
    tables=(
        Table("starts", np.uint32, ("start_count",), given=True),
        # The running sum of the starts' chances, unless they are equally likely.
        Table("start_bounds", np.float64, ("weighted_starts",), given=True),
        Table("script", np.int64, ("script_length", 4), given=True),
        Table("visits", np.int64, ("states", "actions")),
        # The outcomes of the latest steps, in a ring.
        Table("trail", np.uint32, (TRAIL,)),
    ),
    usual={"steered": False, "script_length": 0},
    check=_check,
    configure=_configure,
    abandon=_abandon,
)


@inline
def scripted(run: Memory) -> bool:
    return rarely(run.script_at < run.script_length)


@inline
def episode_index(run: Memory) -> int:
    """That of the episode which the last move belongs to."""
    return int(run.episodes - run.over)


@inline
def begin_episode(run: Memory, state: int) -> None:
    if scripted(run) and run.script[run.script_at, START] >= 0:
        state = run.script[run.script_at, START]
    run.next_state = state
    run.over = False
    run.episode_steps = 0
    run.episode_return = 0.0
    run.next_action = NO_ACTION


@inline
def current_state(run: Memory) -> int:
    """Where the agent stands. If the last episode is over, this begins the next."""
    if rarely(run.over):
        begin_episode(run, widen(run.starts[_draw_start(run)]))
    return int(run.next_state)


@inline
def _draw_start(run: Memory) -> int:
    if not run.weighted_starts:
        return random_index(run, run.start_count)
    share, low, high = share_of(random_bits(run)), 0, run.start_count - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (low, middle) if share < run.start_bounds[middle] else (middle + 1, high)
    return low


@inline
def move(run: Memory, action: int) -> None:
    """Take the action that was just chosen, unless the script dictates another."""
    run.state, run.action, run.manner = run.next_state, action, run.next_manner
    outcome, cut = -1, False
    if scripted(run):
        run.action, run.manner = run.script[run.script_at, ACTION], DICTATED
        outcome, cut = run.script[run.script_at, OUTCOME], run.script[run.script_at, CUT] > 0
        run.script_at += 1
    # Drawn even if it is dictated, so that a run's own log meets the same later draws.
    drawn = sample_outcome(run, run.state, run.action)
    run.outcome = outcome if outcome >= 0 else drawn
    run.next_state = run.leads_to[run.outcome]
    run.reward = run.pays[run.outcome]
    run.ended = run.ends[run.outcome]

    run.visits[run.state, run.action] += 1
    run.trail[run.steps & (TRAIL - 1)] = run.outcome
    run.moved_at = run.ticks
    run.steps += 1
    run.episode_steps += 1
    run.episode_return += run.reward
    run.truncated = False
    notice_arrival(run, run.next_state)
    if rarely(run.ended) or rarely(cut) or rarely(run.episode_steps >= run.cap):
        run.truncated = not run.ended
        end_episode(run)


@inline
def end_episode(run: Memory) -> None:
    run.over = True
    run.cut_episodes += run.truncated
    log_episode(run, run.episode_return, run.episode_steps, run.truncated)
