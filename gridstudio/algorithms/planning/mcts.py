import math
from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.algorithms.equations import Line, Term
from gridstudio.algorithms.marks import MOST_MARKS, Marks, MarkStyle
from gridstudio.algorithms.parts.acting import ACTING, GREEDY, current_state, move
from gridstudio.algorithms.parts.chance import random_bits
from gridstudio.algorithms.parts.choosing import best_action, largest, random_action, upper_bound
from gridstudio.algorithms.parts.core import CORE, NO_ACTION, has_action, sample_outcome
from gridstudio.algorithms.parts.tables import ACTION_VALUES, INITIAL
from gridstudio.algorithms.parts.updating import (
    NO_STATE,
    one_step_target,
    record,
    stored_line,
    then,
    toward,
)
from gridstudio.algorithms.parts.watching import store_entry
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.mdp.model import Mdp


def _configure(run: Memory, mdp: Mdp) -> None:
    run.node_room = max(run.simulations, run.nodes) + 1
    run.rollout_room = max(run.rollout_depth + 1, run.rolled)


def _abandon(run: Memory) -> None:
    run.busy, run.nodes, run.rolled = False, 0, 0


def _adapt(run: Memory, mdp: Mdp) -> None:
    """A search of a world that has changed is begun again."""
    _abandon(run)


def _marks(run: Memory, focus: int | None) -> Iterator[Marks]:
    nodes = np.arange(1, min(run.nodes, MOST_MARKS))
    parents, states = run.parents[nodes], run.node_states[: run.nodes].astype(int)
    tries = run.tries[parents, run.node_actions[nodes]]
    strengths = np.sqrt(tries / max(run.simulated, 1))
    yield Marks(tr("Search tree"), MarkStyle.LINKS, states[parents], None, strengths, states[nodes])
    yield Marks(tr("Rollout"), MarkStyle.PATH, run.rollout[: run.rolled].astype(int))


def _by_node(name: str, dtype: type[np.generic], *axes: str) -> Table:
    return Table(name, dtype, ("node_room", *axes), used="nodes")


_SEARCH = Part(
    parameters=(
        Parameter(
            "simulations",
            later("Simulations"),
            later("How many futures are tried out before each real move."),
            100,
            low=1,
            high=10**5,
        ),
        Parameter(
            "rollout_depth",
            later("Rollout depth"),
            later("How many random steps judge a new leaf. Earlier searches value the rest."),
            10,
            low=0,
            high=10**4,
        ),
        Parameter(
            "confidence",
            later("Confidence c"),
            later("The bonus for little-tried actions, as a share of the spread of the returns."),
            0.7,
            low=0,
            high=1e6,
            advanced=True,
        ),
    ),
    settings={"node_room": Index(), "rollout_room": Index()},
    numbers={"nodes": Index(), "rolled": Index(), "simulated": 0, "lowest": 0.0, "highest": 0.0},
    tables=(
        # Node 0 is the root, so 0 also means no child and no further sibling.
        *(_by_node(name, np.uint32) for name in ("node_states", "node_actions", "parents")),
        *(_by_node(name, np.uint32) for name in ("first_child", "next_sibling")),
        _by_node("taken", np.uint32),  # the outcome by which the current simulation left the node
        _by_node("tries", np.int64, "actions"),
        _by_node("means", np.float64, "actions"),
        Table("rollout", np.uint32, ("rollout_room",), used="rolled"),
        Table("odds", np.float64, ("actions",)),
    ),
    configure=_configure,
    adapt=_adapt,
    abandon=_abandon,
    marks=_marks,
)


@inline
def tick(run: Memory) -> None:
    """UCT: Sutton & Barto, section 8.11. A tick is one simulation, or the move that follows."""
    if not run.busy:
        run.busy, run.nodes, run.simulated, run.lowest, run.highest = True, 0, 0, np.inf, -np.inf
        _add_node(run, current_state(run), 0, 0)
    if run.simulated < run.simulations:
        _simulate(run)
        return
    state = run.next_state
    for action in range(run.actions):
        if run.tries[0, action]:
            store_entry(run, run.q, state, action, run.means[0, action])
    action = best_action(run.q[state], random_bits(run))
    run.updated_at, run.updated_state, run.updated_action = run.ticks, state, action
    run.new, run.busy, run.next_manner = run.q[state, action], False, GREEDY
    move(run, action)


@inline
def _simulate(run: Memory) -> None:
    """Select down the tree, expand one node, roll out from it, and back the return up."""
    node, gain, run.rolled = 0, 0.0, 0
    while True:
        action = _select(run, node)
        outcome = run.taken[node] = sample_outcome(run, widen(run.node_states[node]), action)
        if run.ends[outcome]:
            break
        state, child = widen(run.leads_to[outcome]), widen(run.first_child[node])
        while child and (run.node_actions[child] != action or run.node_states[child] != state):
            child = widen(run.next_sibling[child])
        if not child:
            _add_node(run, state, node, action)
            gain = _roll_out(run, state)
            break
        node = child
    while True:
        run.tries[node, action] += 1
        then(run, False, NO_STATE, NO_ACTION, gain)
        paid, rate = run.pays[run.taken[node]], 1 / run.tries[node, action]
        record(run, widen(run.node_states[node]), action, run.means[node, action], paid, rate)
        run.means[node, action], gain = run.new, paid + run.gamma * gain
        if not node:
            break
        node, action = widen(run.parents[node]), widen(run.node_actions[node])
    run.lowest, run.highest = min(run.lowest, gain), max(run.highest, gain)
    run.simulated += 1


@inline
def _select(run: Memory, node: int) -> int:
    total = 0
    for action in range(run.actions):
        total += run.tries[node, action]
    log_total = math.log(max(total, 1))
    weight = run.confidence * max(run.highest - run.lowest, 1e-9)
    for action in range(run.actions):
        run.odds[action] = upper_bound(
            run.means[node, action], run.tries[node, action], log_total, weight
        )
    return best_action(run.odds, random_bits(run))


@inline
def _add_node(run: Memory, state: int, parent: int, by_action: int) -> None:
    node = run.nodes
    run.nodes += 1
    run.node_states[node], run.node_actions[node], run.parents[node] = state, by_action, parent
    run.first_child[node], run.taken[node] = 0, 0
    run.next_sibling[node], run.first_child[parent] = run.first_child[parent], node
    for action in range(run.actions):
        run.tries[node, action] = 0
        run.means[node, action] = 0.0 if has_action(run, state, action) else -np.inf


@inline
def _roll_out(run: Memory, state: int) -> float:
    gain, discount, run.rollout[0], run.rolled = 0.0, 1.0, state, 1
    while run.rolled <= run.rollout_depth:
        outcome = sample_outcome(run, state, random_action(run, state))
        gain += discount * run.pays[outcome]
        discount *= run.gamma
        state = run.rollout[run.rolled] = widen(run.leads_to[outcome])
        run.rolled += 1
        if run.ends[outcome]:
            return float(gain)
    return float(gain + discount * largest(run.q[state]))


def explain(run: Memory) -> list[Line]:
    if not run.busy:
        mean = Term("Ḡ", run.new, run.updated_state, run.updated_action)
        remark = tr(
            "The search is over: each action that it tried takes its mean return Ḡ. "
            "Simulations that began with this one: {count}.",
            count=run.tries[0, run.updated_action],
        )
        return [stored_line(run, [mean], remark)]
    remark = tr(
        "Simulation {number} of {count}: its return joins the mean of its first action.",
        number=run.simulated,
        count=run.simulations,
    )
    line = toward(run, one_step_target(run, "G"), remark, rate="1/n")
    return [line._replace(stored=("means", (0, run.updated_action)))]


ALGORITHM = Algorithm(
    name="mcts",
    title=later("Monte Carlo tree search"),
    family=Family.PLANNING,
    summary=later("Before each move, grows a tree of simulated futures toward the promising ones."),
    equation="A = argmax [Q(s,a) + c √(ln N(s) / N(s,a))]",
    tick=tick,
    explain=explain,
    parts=(CORE, ACTION_VALUES, _SEARCH, INITIAL, ACTING),
)
