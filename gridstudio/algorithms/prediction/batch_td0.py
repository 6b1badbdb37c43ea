"""TD(0) with batch updating."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.backup import unless_ended
from gridstudio.engine.parts.batch import Batch
from gridstudio.engine.parts.core import NO_ACTION, Checks, first_outcome
from gridstudio.engine.parts.following import follow_policy
from gridstudio.engine.parts.tables import begin_update, end_update
from gridstudio.engine.state import index, number, parameter, table, widen
from gridstudio.mdp.model import Mdp


class BatchTd(Batch):
    can_be_busy = changes_other_entries = True

    theta: float = parameter(
        Parameter(
            "theta",
            later("Threshold θ"),
            later("The batch is presented again until no value changes by this much."),
            1e-6,
            low=1e-15,
            high=1e6,
        )
    )
    max_passes: int = parameter(
        Parameter(
            "max_passes",
            later("Most passes"),
            later("The most times that the batch is presented after one episode."),
            1000,
            low=1,
            high=10**6,
            advanced=True,
        )
    )
    # How often the batch has each outcome, and the mean of what it paid.
    outcome_counts: Ints = table(np.int64, "outcomes", symbol="n")
    outcome_rewards: Floats = table(np.float64, "outcomes", symbol="R", finite=True)
    # The batch's states, as they were first met. A pass takes the last one first.
    seen_count: int = index()
    seen: Ints = table(np.uint32, "states", used="seen_count", below="states")
    # The passes begun since the episode, the states left in this one, and its largest change.
    passes: int = number(0)
    waiting: int = index()
    change: float = number(0.0)

    def empty_batch(self) -> None:
        super().empty_batch()
        self.outcome_counts[:], self.outcome_rewards[:] = 0, 0
        self.seen_count, self.waiting, self.busy = 0, 0, False

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        seen = np.sort(self.rows_in_use("seen"))
        yield "seen", np.array_equal(seen, np.flatnonzero(self.batch_visits))
        yield "waiting", self.waiting <= self.seen_count and (self.seen_count or not self.busy)

    @property
    def updates_made(self) -> int:
        return self.ticks - self.steps  # a move only joins the batch

    def remark(self, lines: list[Line]) -> str:
        return tr(
            "Pass {count:,} over the batch. n counts steps that are alike.", count=self.passes
        )


@equation(sources={"n": "outcome_counts", "r": "outcome_rewards"}, symbols={"errors": "Σδ"})
def batch_td0(
    learner: BatchTd, v: Floats, n: Ints, r: Floats, batch_visits: Ints, s: int, gamma: float
) -> None:
    """Sutton & Barto, section 6.3. Any α that is small enough ends alike; this one is 1/N(S)."""
    errors = 0.0
    for step in range(first_outcome(learner, s, 0), first_outcome(learner, s, learner.actions)):
        if n[step]:
            future = unless_ended(learner.ends[step], v[learner.next_states[step]])
            errors += n[step] * (r[step] + gamma * future - v[s])
    v[s] += errors / batch_visits[s]


def tick(learner: BatchTd) -> None:
    if not learner.busy:
        follow_policy(learner)
        _add_to_batch(learner)
        learner.busy, learner.passes = learner.over, 0
        return
    if not learner.waiting:
        learner.passes += 1
        learner.waiting, learner.change = learner.seen_count, 0.0
    learner.waiting -= 1
    state = widen(learner.seen[learner.waiting])
    begin_update(learner, state, NO_ACTION, learner.values[state], 1.0)
    batch_td0(learner)
    end_update(learner, learner.values[state])
    learner.change = max(learner.change, abs(learner.new - learner.old))
    if not learner.waiting:
        learner.busy = learner.change >= learner.theta and learner.passes < learner.max_passes


def _add_to_batch(learner: BatchTd) -> None:
    state, outcome = learner.state, learner.outcome
    if not learner.batch_visits[state]:
        learner.seen[learner.seen_count] = state
        learner.seen_count += 1
    learner.batch_visits[state] += 1
    learner.outcome_counts[outcome] += 1
    surprise = learner.reward - learner.outcome_rewards[outcome]
    learner.outcome_rewards[outcome] += surprise / learner.outcome_counts[outcome]


ALGORITHM = Algorithm(
    name="batch-td0",
    title=later("Batch TD(0)"),
    family=Family.PREDICTION,
    summary=later("After each episode, learns from all episodes so far until the values settle."),
    formula="δ = R + γ V(S′) − V(S);  V(S) ← V(S) + Σδ / N(S)",
    before_formula=(later("Σδ adds up the batch's N(S) steps from S"),),
    state=BatchTd,
    tick=tick,
    equation=batch_td0,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
