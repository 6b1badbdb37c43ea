from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part, Renumbering
from gridstudio.algorithms.engine.memory import Memory, Table, inline, widen
from gridstudio.algorithms.learned_model.dyna_q import explain
from gridstudio.algorithms.marks import Marks, MarkStyle
from gridstudio.algorithms.parts.choosing import largest
from gridstudio.algorithms.parts.exploring import act
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.model import learn_model, learned_model, plan
from gridstudio.algorithms.parts.queue import (
    clear_queue,
    dequeue,
    enqueue,
    first_in_queue,
    queue_of,
)
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr

_RANKS_SHOWN = 9


def _relink(run: Memory, renumbering: Renumbering) -> None:
    """Build the lists of predecessors afresh, and forget the queue."""
    clear_queue(run)
    run.busy = False
    pairs = np.flatnonzero(run.modelled)
    targets = run.model_next.ravel()[pairs]
    order = np.argsort(targets, kind="stable")
    pairs, targets = pairs[order], targets[order]
    run.first_into[:], run.next_into[:] = 0, 0
    run.first_into[targets] = pairs + 1  # of several, the last is the one that stays
    run.next_into[pairs[1:]] = np.where(targets[1:] == targets[:-1], pairs[:-1] + 1, 0)


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    states, actions = np.divmod(first_in_queue(run, _RANKS_SHOWN), run.actions)
    yield Marks(tr("Next in the queue"), MarkStyle.RANKED, states, actions)


_PRIORITIES = Part(
    parameters=(
        Parameter(
            "theta",
            later("Threshold θ"),
            later("An entry joins the queue only if its error is larger than this."),
            1e-4,
            low=0,
            high=1e6,
        ),
    ),
    # For each state, a linked list of the pairs that the model says lead there, counted from 1.
    tables=(Table("first_into", np.uint32, ("states",)), Table("next_into", np.uint32, ("pairs",))),
    renumber=_relink,
    marks=_marks,
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 8.4."""
    if run.busy:
        state, action = divmod(dequeue(run), run.actions)
        plan(run, state, action, 0.0)
        link, best = widen(run.first_into[state]), largest(run.q[state])
        while link:
            _queue_if_wrong(run, link - 1, best)
            link = widen(run.next_into[link - 1])
    else:
        act(run)
        pair = run.state * run.actions + run.action
        _link(run, pair)
        learn_model(run)
        _queue_if_wrong(run, pair, largest(run.q[run.next_state]))
    run.busy = run.busy and run.queued > 0


@inline
def _queue_if_wrong(run: Memory, pair: int, best_next: float) -> None:
    state, action = divmod(pair, run.actions)
    rest = 0.0 if run.model_ends[state, action] else run.gamma * best_next
    error = abs(run.model_reward[state, action] + rest - run.q[state, action])
    if error > run.theta:
        enqueue(run, pair, error)


@inline
def _link(run: Memory, pair: int) -> None:
    """File the last move under the state that it led to, and no longer under the model's."""
    if run.modelled[run.state, run.action]:
        believed = run.model_next[run.state, run.action]
        if believed == run.next_state:
            return
        link = widen(run.first_into[believed])
        if link == pair + 1:
            run.first_into[believed] = run.next_into[pair]
        else:
            while run.next_into[link - 1] != pair + 1:
                link = widen(run.next_into[link - 1])
            run.next_into[link - 1] = run.next_into[pair]
    run.next_into[pair], run.first_into[run.next_state] = run.first_into[run.next_state], pair + 1


ALGORITHM = Algorithm(
    name="prioritized-sweeping",
    title=later("Prioritized sweeping"),
    family=Family.LEARNED_MODEL,
    summary=later("Plans backward from whatever just changed, the largest errors first."),
    equation=later("priority = |R + γ max Q(S′,a) − Q(S,A)|"),
    tick=tick,
    explain=explain,
    parts=(learned_model(fewest_plans=1), *CONTROLLER, queue_of("pairs"), _PRIORITIES),
)
