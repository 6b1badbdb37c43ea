"""MDPs whose actions are random mixtures of another's, so that one solver serves them all."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import uniform
from gridstudio.mdp.solver.blocks import blocks
from gridstudio.mdp.solver.kernel import kernel


def following(mdp: Mdp, policy: Floats, progress: Progress) -> Mdp:
    """The MDP whose only action is to draw one from `policy`."""
    return _mixed(mdp, policy, 1, 0.0, progress)


def exploring(mdp: Mdp, epsilon: float, progress: Progress) -> Mdp:
    """The MDP in which, with probability `epsilon`, the chosen action is replaced by any."""
    return _mixed(mdp, epsilon * uniform(mdp), mdp.actions, 1.0 - epsilon, progress)


def _mixed(mdp: Mdp, shared: Floats, actions: int, kept: float, progress: Progress) -> Mdp:
    first = np.zeros(mdp.states * actions + 1, np.uint32)
    slot_of = np.full(mdp.states + 1, -1, np.int64)
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.playing)
    # Room for the worst case. Pages that are never written cost no memory.
    room = len(mdp.next_state) * actions
    built: tuple[Array, Array, Array, Array] = (
        np.empty(room, np.uint32),
        np.empty(room),
        np.empty(room),
        np.empty(room, bool),
    )
    for block in blocks(mdp.states, progress):
        _mix(*model, shared, actions, kept, slot_of, first, *built, *block)
    next_state, probability, reward, ends = (array[: first[-1]] for array in built)
    return replace(
        mdp,
        actions=actions,
        first=first,
        next_state=next_state,
        probability=probability,
        reward=reward,
        ends=ends,
    )


@kernel
def _mix(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    playing: Array,
    shared: Array,
    new_actions: int,
    kept: float,
    slot_of: Array,
    new_first: Array,
    new_next_state: Array,
    new_probability: Array,
    new_reward: Array,
    new_ends: Array,
    begin: int,
    end: int,
) -> None:
    """Fill in the mixed outcomes. Those with one next state merge, as do all that end."""
    actions = shared.shape[1]
    for state in range(begin, end):
        for chosen in range(new_actions):
            pair = state * actions + chosen
            start = at = np.int64(new_first[state * new_actions + chosen])
            present = new_actions == 1 or first[pair + 1] > first[pair]
            for action in range(actions if present else 0):
                weight = shared[state, action] + (kept if action == chosen else 0.0)
                if not playing[state]:
                    weight = 1.0 if action == chosen else 0.0
                pair = state * actions + action
                for outcome in range(first[pair], first[pair + 1]):
                    joint = weight * probability[outcome]
                    if joint <= 0:
                        continue
                    key = len(playing) if ends[outcome] else np.int64(next_state[outcome])
                    slot = slot_of[key]
                    if slot < start:
                        slot_of[key], new_next_state[at] = at, next_state[outcome]
                        new_probability[at], new_reward[at] = joint, reward[outcome]
                        new_ends[at] = ends[outcome]
                        at += 1
                    else:
                        new_probability[slot] += joint
                        share = joint / new_probability[slot]
                        new_reward[slot] += share * (reward[outcome] - new_reward[slot])
            new_first[state * new_actions + chosen + 1] = at
