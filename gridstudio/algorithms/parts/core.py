"""What every algorithm has: the MDP, the counters, the last update and the learning curve."""

from enum import IntEnum

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, rarely, widen
from gridstudio.algorithms.parts.chance import draw
from gridstudio.mdp.model import Mdp

CURVE_BINS = 1024
KEPT_EPISODES = 1 << 20
NO_ACTION = -1


class Stop(IntEnum):
    """Why a kernel stopped before its limits. These are the bits of `run.stop`."""

    FINISHED = 1  # a planner converged
    GAVE_UP = 2  # a planner used up its sweeps
    OVERFLOW = 4
    FULL = 8  # a table must grow
    # The rest happen only while `run.watching`. The first three are also bits of `run.watch`.
    ENTERED = 16  # the agent arrived in this state
    CHANGED = 32  # its entry for `run.watch_action` changed, or any, if that is NO_ACTION
    REORDERED = 64  # the greedy actions here, or in a state that leads here, may have changed
    LARGE_ERROR = 128
    EPISODE_OVER = 256


# Such a run can go no further.
HALTED = Stop.FINISHED | Stop.GAVE_UP | Stop.OVERFLOW


def _configure(run: Memory, mdp: Mdp) -> None:
    run.states, run.actions, run.outcomes = mdp.states, mdp.actions, len(mdp.reward)
    run.pairs, run.pair_bounds = mdp.states * mdp.actions, len(mdp.first)
    run.gamma, run.deterministic = mdp.gamma, mdp.deterministic
    run.first, run.leads_to, run.probability = mdp.first, mdp.next_state, mdp.probability
    run.pays, run.ends = mdp.reward, mdp.ends


CORE = Part(
    settings={
        **dict.fromkeys(("states", "actions", "pairs", "pair_bounds", "outcomes"), Index()),
        **dict.fromkeys(("tick_limit", "step_limit", "episode_limit"), 0),
        "gamma": 1.0,
        "deterministic": False,
        "watching": False,
        "stop_for": 0,
        "watch_action": NO_ACTION,
        "error_limit": np.inf,
    },
    numbers={
        **dict.fromkeys(("rng", "ticks", "steps", "episodes", "stop", "bin_shift"), 0),
        # True while there is work to do before the next step.
        "busy": False,
        # The last update moved an entry from `old` to `new`, at `rate`, toward
        # `paid + discount * future`. The future was read at `future_state`, unless that is -1.
        "updated_at": 0,
        "updated_state": Index(),
        **dict.fromkeys(("updated_action", "future_state", "future_action"), NO_ACTION),
        **dict.fromkeys(("old", "earlier_old", "new", "rate", "paid", "discount", "future"), 0.0),
    },
    tables=(
        Table("first", np.uint32, ("pair_bounds",), given=True),
        Table("leads_to", np.uint32, ("outcomes",), given=True),
        Table("probability", np.float64, ("outcomes",), given=True),
        Table("pays", np.float64, ("outcomes",), given=True),
        Table("ends", np.bool_, ("outcomes",), given=True),
        Table("watch", np.uint8, ("states",), given=True),
        Table("noticed_at", np.int64, (1,), given=True),
        # Sums of return and steps over 2 ** bin_shift episodes a bin.
        Table("curve", np.float64, (CURVE_BINS, 2)),
        # The latest episodes, in a ring. It is too big for checkpoints: a replay fills it again.
        Table("episode_returns", np.float64, (KEPT_EPISODES,), given=True),
        Table("episode_lengths", np.uint32, (KEPT_EPISODES,), given=True),
        Table("episode_cuts", np.bool_, (KEPT_EPISODES,), given=True),
    ),
    usual={"actions": 4},
    configure=_configure,
)


@inline
def may_go_on(run: Memory) -> bool:
    if rarely(run.ticks >= run.tick_limit) or rarely(run.stop):
        return False
    if rarely(run.steps >= run.step_limit) or rarely(run.episodes >= run.episode_limit):
        return bool(run.busy)
    return True


@inline
def first_outcome(run: Memory, state: int, action: int) -> int:
    """That of the next action is one past this action's last."""
    pair = state * run.actions + action
    return int(pair if run.deterministic else widen(run.first[pair]))


@inline
def has_action(run: Memory, state: int, action: int) -> bool:
    if run.deterministic:
        return True
    return first_outcome(run, state, action) < first_outcome(run, state, action + 1)


@inline
def sample_outcome(run: Memory, state: int, action: int) -> int:
    if run.deterministic:
        return first_outcome(run, state, action)
    begin, end = first_outcome(run, state, action), first_outcome(run, state, action + 1)
    return begin if end - begin == 1 else draw(run, run.probability, begin, end)


@inline
def log_episode(run: Memory, total: float, length: int, cut: bool) -> None:
    """A planner logs each sweep, with its largest change as the `total`."""
    slot = run.episodes & (KEPT_EPISODES - 1)
    run.episode_returns[slot] = total
    run.episode_lengths[slot] = length
    run.episode_cuts[slot] = cut
    if rarely(run.episodes >> run.bin_shift == CURVE_BINS):
        _halve_curve(run)
    run.curve[run.episodes >> run.bin_shift, 0] += total
    run.curve[run.episodes >> run.bin_shift, 1] += length
    run.episodes += 1
    run.stop |= run.stop_for & Stop.EPISODE_OVER.value


@inline
def _halve_curve(run: Memory) -> None:
    run.bin_shift += 1
    for index in range(2 * CURVE_BINS):
        row, column = index >> 1, index & 1
        total = run.curve[row, column]
        run.curve[row, column] = 0.0
        run.curve[row >> 1, column] += total
