"""Prioritized sweeping."""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.engine.parts.choosing import largest
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.parts.exploring import act
from gridstudio.engine.parts.families import begin_q_update
from gridstudio.engine.parts.model import (
    FROM_MODEL,
    Model,
    count_plan,
    learn_model,
    planning_steps_from,
)
from gridstudio.engine.parts.queue import Queue, dequeue, enqueue
from gridstudio.engine.parts.tables import end_update
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.state import parameter, table, widen
from gridstudio.mdp.model import Mdp

_RANKS_SHOWN = 9


def priority(q: float, r: float, best_next: float, done: bool, gamma: float) -> float:
    """Return |R + γ max Q(S′,a) − Q(S,A)|. A step joins the queue if this is above θ."""
    target = r if done else r + gamma * best_next
    return abs(target - q)


@equation(sources=FROM_MODEL)
def prioritized_sweeping(
    q: Floats, s: int, a: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> None:
    """Sutton & Barto, section 8.4: Q-learning, on the remembered step of the highest priority."""
    target = r if done else r + gamma * max(q[s2])
    q[s, a] += alpha * (target - q[s, a])


class Predecessors(Model, Queue, form_position=9):
    theta: float = parameter(
        Parameter(
            "theta",
            later("Threshold θ"),
            later("An entry joins the queue only if its error is larger than this."),
            1e-4,
            low=0,
            high=1e6,
        )
    )
    # For each state, a linked list of the pairs that the model says lead there.
    first_into: Ints = table(np.uint32, "states", below="pairs", from_one=True)
    next_into: Ints = table(np.uint32, "pairs", below="pairs", from_one=True)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.items = self.pairs

    def renumber(self, renumbering: Renumbering) -> None:
        """Build the lists of predecessors afresh, and forget the queue."""
        super().renumber(renumbering)
        self.clear_queue()
        pairs = np.flatnonzero(self.modelled)
        targets = self.model_next.ravel()[pairs]
        order = np.argsort(targets, kind="stable")
        pairs, targets = pairs[order], targets[order]
        self.first_into[:], self.next_into[:] = 0, 0
        self.first_into[targets] = pairs + 1  # of several, the last is the one that stays
        self.next_into[pairs[1:]] = np.where(targets[1:] == targets[:-1], pairs[:-1] + 1, 0)

    def validate(self, mdp: Mdp) -> Checks:
        """Each modelled pair is in the list of the state that it leads to, once, and no other."""
        yield from super().validate(mdp)
        yield "queued", self.queued or not self.busy
        yield "queue", self.modelled.ravel()[self.rows_in_use("queue")].all()
        pairs, targets = np.flatnonzero(self.modelled), self.model_next.ravel()
        links = np.append(self.first_into, self.next_into[pairs]).astype(int)
        owners = np.append(np.arange(self.states), targets[pairs])[links > 0]
        linked = links[links > 0] - 1
        yield "next_into", np.array_equal(np.sort(linked), pairs)
        yield "model_next", np.array_equal(targets[linked], owners)
        # What is left to rule out is a ring. Doubling the stride takes every true list to its end.
        onward = np.zeros(self.pairs + 1, np.uint32)
        onward[pairs + 1] = self.next_into[pairs]
        for _ in range(len(pairs).bit_length()):
            onward[pairs + 1] = onward[onward[pairs + 1]]
        yield "next_into", not onward.any()

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        yield from super().overlays(focus)
        states, actions = np.divmod(self.first_in_queue(_RANKS_SHOWN), self.actions)
        yield Overlay(tr("Next in the queue"), OverlayStyle.RANKED, states, actions)


class PrioritizedSweeping(Predecessors):
    planning_steps: int = planning_steps_from(1)

    @property
    def updates_made(self) -> int:
        return self.ticks - self.steps  # a move only joins the queue


def tick(learner: PrioritizedSweeping) -> None:
    if learner.busy:
        state, action = divmod(dequeue(learner), learner.actions)
        count_plan(learner, state, action)
        begin_q_update(learner, state, action)
        prioritized_sweeping(learner)
        end_update(learner, learner.q[state, action])
        link, best = widen(learner.first_into[state]), largest(learner.q[state])
        while link:
            _queue_if_wrong(learner, link - 1, best)
            link = widen(learner.next_into[link - 1])
    else:
        act(learner)
        pair = learner.state * learner.actions + learner.action
        _link(learner, pair)
        learn_model(learner)
        _queue_if_wrong(learner, pair, largest(learner.q[learner.next_state]))
    learner.busy = learner.busy and learner.queued > 0


def _queue_if_wrong(learner: Predecessors, pair: int, best_next: float) -> None:
    s, a = divmod(pair, learner.actions)
    r, done = learner.model_reward[s, a], learner.model_ends[s, a]
    p = priority(learner.q[s, a], r, best_next, done, learner.gamma)
    if p > learner.theta:
        enqueue(learner, pair, p)


def _link(learner: Predecessors, pair: int) -> None:
    """File the last move under the state that it led to, and no longer under the model's."""
    if learner.modelled[learner.state, learner.action]:
        believed = learner.model_next[learner.state, learner.action]
        if believed == learner.next_state:
            return
        link = widen(learner.first_into[believed])
        if link == pair + 1:
            learner.first_into[believed] = learner.next_into[pair]
        else:
            while learner.next_into[link - 1] != pair + 1:
                link = widen(learner.next_into[link - 1])
            learner.next_into[link - 1] = learner.next_into[pair]
    learner.next_into[pair] = learner.first_into[learner.next_state]
    learner.first_into[learner.next_state] = pair + 1


ALGORITHM = Algorithm(
    name="prioritized-sweeping",
    title=later("Prioritized sweeping"),
    family=Family.LEARNED_MODEL,
    summary=later("Plans backward from whatever just changed, the largest errors first."),
    formula=later("δ = R + γ max Q(S′,a) − Q(S,A);  priority = |δ|;  Q(S,A) ← Q(S,A) + α δ"),
    state=PrioritizedSweeping,
    tick=tick,
    equation=prioritized_sweeping,
)
