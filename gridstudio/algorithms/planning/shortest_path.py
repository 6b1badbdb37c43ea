from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.algorithms.equations import Line
from gridstudio.algorithms.marks import MOST_MARKS, Marks, MarkStyle
from gridstudio.algorithms.parts.backup import set_value
from gridstudio.algorithms.parts.choosing import fill_greedy
from gridstudio.algorithms.parts.core import CORE, NO_ACTION, Stop, first_outcome, log_episode
from gridstudio.algorithms.parts.queue import clear_queue, dequeue, enqueue, queue_of
from gridstudio.algorithms.parts.tables import VALUES
from gridstudio.algorithms.parts.updating import one_step_target, stored_line, then
from gridstudio.algorithms.parts.watching import store_entry
from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import uniform

# Each step costs at least this, so that among free steps the fewest win.
_LEAST_COST = 1e-7


def _check(mdp: Mdp) -> None:
    if not mdp.goal.any():
        raise InputError(tr("Shortest path needs a goal to search from, and this world has none."))


def _configure(run: Memory, mdp: Mdp) -> None:
    run.state_bounds = mdp.states + 1
    run.into = np.argsort(mdp.next_state, kind="stable")
    run.first_into = np.append(0, np.bincount(mdp.next_state, minlength=mdp.states).cumsum())
    run.comes_from = np.arange(mdp.states, dtype=np.uint32).repeat(
        np.diff(mdp.first[:: mdp.actions])
    )


def _adapt(run: Memory, mdp: Mdp) -> None:
    """Any change begins the search again, from the goals."""
    goals = np.flatnonzero(mdp.goal)
    clear_queue(run)
    run.queued, run.queue[: len(goals)], run.priorities[: len(goals)] = len(goals), goals, 0
    run.queue_place[goals] = np.arange(1, len(goals) + 1)
    run.values[:], run.chances = 0, uniform(mdp)
    run.distance = np.full(mdp.states, np.inf)
    run.began_at, run.stop = run.steps, 0


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    yield Marks(
        tr("Frontier"), MarkStyle.OUTLINE, run.queue[: min(run.queued, MOST_MARKS)].astype(int)
    )


_SEARCH = Part(
    settings={"state_bounds": Index()},
    numbers={"began_at": 0},
    tables=(
        # The outcomes that lead into each state, and the state that each comes from.
        Table("first_into", np.uint32, ("state_bounds",), given=True),
        Table("into", np.uint32, ("outcomes",), given=True),
        Table("comes_from", np.uint32, ("outcomes",), given=True),
        Table("distance", np.float64, ("states",)),  # infinite until the state is settled
        Table("chances", np.float64, ("states", "actions")),
        Table("backed", np.float64, ("actions",)),
    ),
    check=_check,
    configure=_configure,
    adapt=_adapt,
    marks=_marks,
)


@inline
def _cost(run: Memory, outcome: int) -> float:
    """What the step loses, times the tries that it takes to turn out this way."""
    return float(max(-run.pays[outcome], _LEAST_COST) / run.probability[outcome])


@inline
def tick(run: Memory) -> None:
    """Dijkstra's algorithm, backward from the goals. A tick settles the nearest state."""
    distance = -run.priorities[0]
    state = dequeue(run)
    if distance > 0:
        _choose_route(run, state, distance)
    run.distance[state] = distance
    for index in range(run.first_into[state], run.first_into[state + 1]):
        outcome = widen(run.into[index])
        source = widen(run.comes_from[outcome])
        if run.distance[source] == np.inf:
            enqueue(run, source, -(distance + _cost(run, outcome)))
    run.steps += 1
    if run.queued == 0:
        log_episode(run, 0.0, run.steps - run.began_at, False)
        run.stop |= Stop.FINISHED.value


@inline
def _choose_route(run: Memory, state: int, distance: float) -> None:
    """Of the steps that keep to a cheapest route, take those with the best return."""
    best = -np.inf
    for action in range(run.actions):
        run.backed[action] = -np.inf
        for outcome in range(
            first_outcome(run, state, action), first_outcome(run, state, action + 1)
        ):
            onward = widen(run.leads_to[outcome])
            gain = run.pays[outcome] + run.gamma * run.values[onward]
            if run.distance[onward] + _cost(run, outcome) <= distance * (1 + 1e-14):
                run.backed[action] = max(gain, run.backed[action])
                if gain > best:
                    best, run.paid = gain, run.pays[outcome]
                    then(run, False, onward, NO_ACTION, run.values[onward])
    fill_greedy(run.backed, run.backed, 0.0)
    for action in range(run.actions):
        store_entry(run, run.chances, state, action, run.backed[action])
    set_value(run, state, best)


def explain(run: Memory) -> list[Line]:
    remark = tr("The nearest cell of the frontier is settled: no cheaper route to it can remain.")
    return [stored_line(run, one_step_target(run, "V(S′)"), remark)]


def _routes_can_go_wrong(mdp: Mdp) -> bool:
    """If so, the return along a route is not the value of trying to follow it."""
    return not mdp.certain or bool((mdp.goal & ~mdp.terminal).any())


ALGORITHM = Algorithm(
    name="shortest-path",
    title=later("Shortest path"),
    family=Family.PLANNING,
    summary=later(
        "Spreads out from the goals along the cheapest routes. It seeks no other reward."
    ),
    equation=later("d(s) ← min [cost + d(s′)]"),
    tick=tick,
    explain=explain,
    parts=(CORE, VALUES, queue_of("states"), _SEARCH),
    keeps_only_policy=_routes_can_go_wrong,
    unknown=lambda run: run.distance == np.inf,
)
