"""An algorithm's pseudocode. Its parts choose the loops, and its formula fills them."""

from collections.abc import Iterator, Mapping
from enum import Flag, auto
from typing import NamedTuple

from gridstudio.algorithms.learned_model.prioritized_sweeping import Predecessors
from gridstudio.algorithms.off_policy.off_policy_mc import OffPolicyMc
from gridstudio.algorithms.on_policy.reinforce import Reinforce
from gridstudio.algorithms.planning.mcts import Search
from gridstudio.algorithms.planning.policy_iteration import PolicyIteration
from gridstudio.algorithms.planning.rtdp import Rtdp
from gridstudio.algorithms.planning.shortest_path import ShortestPath
from gridstudio.algorithms.prediction.batch_td0 import BatchTd
from gridstudio.algorithms.prediction.lstd import LeastSquares
from gridstudio.algorithms.textbook.formulas import estimate_formula, update_formulas
from gridstudio.core.parameters import Value
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.approximation.deep_q import DeepQ
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.exploring import ChoosingAhead, Exploring
from gridstudio.engine.parts.model import Model
from gridstudio.engine.parts.monte_carlo import BackwardPass
from gridstudio.engine.parts.n_step import NSteps
from gridstudio.engine.parts.off_policy import OffPolicy
from gridstudio.engine.parts.softmax_policy import SoftmaxPolicy
from gridstudio.engine.parts.traces import Traces


class Work(Flag):
    """What a tick did, and so which lines it ran."""

    NONE = 0
    MOVE = auto()
    LEARN = auto()  # an update in the same tick as a move
    REPLAY = auto()  # an update between moves, or a planner's backup
    IMPROVE = auto()  # a look ahead that stored no value
    OTHER = auto()  # none of those
    UPDATE = LEARN | REPLAY


class Statement(NamedTuple):
    depth: int
    text: str  # translated
    runs_in: Work = Work.NONE
    is_formula: bool = False


_LONGEST_FORMULA = 600
_EXPLORING = {
    "epsilon-greedy": later("Choose {action} at {state}, ε-greedy in Q"),
    "softmax": later("Draw {action} at {state} from the softmax of Q"),
    "ucb": later("Choose {action} at {state} by its upper confidence bound"),
}
# Where a parameter's value changes what the formula says.
_VARIANTS: dict[tuple[str, Value], str] = {
    ("visit", "first"): later("Update only at a first visit"),
    ("sampling", "ordinary"): later("Ordinary sampling: C counts visits, and Q averages W G"),
    ("baseline", False): later("No baseline: V is not learned, and counts as 0"),
    ("normalise", False): later("σ = 1"),
    ("normalise", True): later("σ is the usual size of δ"),
    ("target", "greedy"): later("π is the greedy policy"),
    ("sweep", "synchronous"): later("Read V(s′) as the last sweep left it"),
}


def brief_formula(algorithm: Algorithm) -> str:
    """Return its formula, cut short: a rule's loop, or a file, can give one of any length."""
    formula = algorithm.shown_formula
    return formula if len(formula) <= _LONGEST_FORMULA else formula[:_LONGEST_FORMULA] + " …"


def work_of(moved: bool, lines: list[Line]) -> Work:
    """Return what a tick did, given whether it moved and the equations that explain it."""
    if moved:
        return Work.MOVE | Work.LEARN if lines else Work.MOVE
    if not lines:
        return Work.OTHER
    return Work.REPLAY if any(line.stored for line in lines) else Work.IMPROVE


def pseudocode(algorithm: Algorithm, parameters: Mapping[str, Value]) -> list[Statement]:
    return list(_Writer(algorithm, parameters).statements())


def as_text(statements: list[Statement]) -> str:
    return "\n".join("    " * each.depth + each.text for each in statements)


class _Writer:
    def __init__(self, algorithm: Algorithm, parameters: Mapping[str, Value]) -> None:
        self._algorithm, self._parameters = algorithm, parameters
        self._formulas = update_formulas(algorithm, parameters, tr(brief_formula(algorithm)))
        self._representation = algorithm.representation(parameters)

    def statements(self) -> Iterator[Statement]:
        if self._has(ShortestPath):
            return self._shortest_path()
        if self._has(PolicyIteration):
            return self._policy_iteration()
        if self._algorithm.family is Family.BANDIT:
            return self._bandit()
        return self._sweeps() if self._algorithm.sweeps else self._episodes()

    def _has(self, *parts: type) -> bool:
        return issubclass(self._algorithm.state, parts)

    def _formula(self, depth: int, work: Work, *places: int) -> Iterator[Statement]:
        for place in places:
            yield Statement(depth, self._formulas[place], work, is_formula=True)

    def _variants(self, depth: int, work: Work) -> Iterator[Statement]:
        # A user's own parameter may have such a name, and another meaning.
        fields = self._algorithm.parameter_fields
        for (name, value), text in _VARIANTS.items():
            ours = fields.get(name) == name and not self._algorithm.is_agent
            if ours and self._parameters.get(name) == value:
                yield Statement(depth, tr(text), work)

    def _update(self, depth: int, work: Work) -> Iterator[Statement]:
        for text in self._algorithm.before_formula:
            yield Statement(depth, tr(text), work)
        if self._has(OffPolicy) and not any(each.startswith("ρ") for each in self._formulas):
            yield Statement(depth, "ρ = π(A|S) / b(A|S)", work, is_formula=True)
        yield from self._variants(depth, work)
        yield from self._formula(depth, work, *range(len(self._formulas)))
        if self._algorithm.is_agent:
            yield Statement(depth, tr("Call the agent's learn with this step"), Work.MOVE)
        elif not self._formulas:
            yield Statement(depth, tr("Call the rule with this step"), Work.MOVE)

    def _initialise(self) -> Statement:
        if self._algorithm.is_agent:
            return Statement(0, tr("Create the agent"))
        tables = "Q" if self._algorithm.state.by_action else "V"
        tables = "θ, V" if self._has(SoftmaxPolicy) else tables
        if self._representation.is_network:
            text = later("Initialise the network of {tables} with random hidden weights")
            return Statement(0, tr(text, tables=tables))
        if self._has(LeastSquares):
            text = later("Initialise w, and A as {size:g} times the identity")
            return Statement(0, tr(text, size=self._parameters["regularisation"]))
        if not self._representation.is_table:
            text = later("Initialise the weights of {tables}; x(s) is 0 at terminal states")
            return Statement(0, tr(text, tables=tables))
        return Statement(0, tr("Initialise {tables}, with 0 at terminal states", tables=tables))

    def _choose(self, depth: int, action: str, state: str, work: Work) -> Statement:
        if self._algorithm.is_agent:
            text = later("Ask the agent's act for {action} at {state}")
        elif self._has(OffPolicy) and self._parameters["behaviour"] != "same":
            text = later("Draw {action} at {state} from the behaviour policy b")
        elif self._algorithm.takes_policy:
            text = later("Draw {action} at {state} from the given policy")
        elif self._has(SoftmaxPolicy):
            text = later("Draw {action} at {state} from π, the softmax of θ")
        elif self._has(Exploring):
            text = _EXPLORING[str(self._parameters["exploration"])]
        else:
            text = later("Choose {action} at {state} with the rule's own function")
        return Statement(depth, tr(text, action=action, state=state), work)

    def _sweeps(self) -> Iterator[Statement]:
        yield self._initialise()
        yield from self._evaluation(0, tr("Sweep until no value changes by θ:"))

    def _evaluation(self, depth: int, heading: str) -> Iterator[Statement]:
        yield Statement(depth, heading)
        yield Statement(depth + 1, tr("For each state s:"))
        yield from self._variants(depth + 2, Work.REPLAY)
        yield from self._formula(depth + 2, Work.REPLAY, 0)

    def _policy_iteration(self) -> Iterator[Statement]:
        yield self._initialise()
        yield Statement(0, tr("Begin with the random policy π"))
        yield Statement(0, tr("Repeat until π stays the same:"))
        most = self._parameters["evaluation_sweeps"]
        heading = tr("Evaluate until V settles, in {most:,} sweeps at most:", most=most)
        yield from self._evaluation(1, heading)
        yield Statement(1, tr("Improve, for each state s:"))
        yield from self._formula(2, Work.IMPROVE, 1)

    def _shortest_path(self) -> Iterator[Statement]:
        always = Work.REPLAY | Work.OTHER
        yield Statement(0, tr("Put the goals on the frontier, with d = 0"))
        yield Statement(0, tr("Until the frontier is empty:"))
        yield Statement(1, tr("Settle its nearest state s, whose best step leads to s′"), always)
        yield from self._formula(1, Work.REPLAY, 1)
        yield Statement(1, tr("Add each unsettled state that leads there, with:"), always)
        yield from self._formula(2, always, 0)

    def _bandit(self) -> Iterator[Statement]:
        tables = "Q" if self._algorithm.state.by_action else "H"
        yield Statement(0, tr("Initialise {table} for each action", table=tables))
        yield Statement(0, tr("For each step t:"))
        for text in self._algorithm.before_formula:
            yield Statement(1, tr(text), Work.MOVE)
        yield Statement(1, tr("Take A; observe R"), Work.MOVE)
        if self._algorithm.state.by_action:
            yield Statement(1, "N(A) ← N(A) + 1", Work.LEARN, is_formula=True)
        averages = "1/n", 1
        if tuple(map(self._parameters.get, ("alpha_schedule", "alpha_power"))) == averages:
            yield Statement(1, "α = 1 / N(A)", Work.LEARN, is_formula=True)
        if self._parameters.get("baseline") is False:
            yield Statement(1, tr("No baseline: H is updated as if R̄ were 0"), Work.LEARN)
        yield from self._formula(1, Work.LEARN, *range(len(self._formulas)))

    def _episodes(self) -> Iterator[Statement]:
        ahead = self._has(ChoosingAhead)
        yield self._initialise()
        if estimate := estimate_formula(self._algorithm, self._parameters):
            yield Statement(0, estimate, is_formula=True)
        yield Statement(0, tr("For each episode:"))
        if self._parameters.get("exploring_starts") and not self._algorithm.is_users:
            yield Statement(1, tr("Begin at any S, with any first action"))
        else:
            yield Statement(1, tr("Begin at a start S"))
        if self._has(Traces):
            yield Statement(1, tr("Clear the traces z"))
        if ahead:
            yield self._choose(1, "A", "S", Work.NONE)
        yield Statement(1, tr("For each step, until it ends:"))
        yield from self._before_move()
        yield Statement(2, tr("Take A; observe R and S′"), Work.MOVE)
        if ahead:
            yield self._choose(2, "A′", "S′", Work.MOVE)
        yield from self._after_move()
        yield Statement(2, "S ← S′,  A ← A′" if ahead else "S ← S′", is_formula=True)
        yield from self._after_episode()

    def _before_move(self) -> Iterator[Statement]:
        if self._has(Search):
            count = self._parameters["simulations"]
            yield Statement(2, tr("Simulate {count:,} times:", count=count))
            yield Statement(3, tr("Go down the tree from S by:"), Work.REPLAY)
            yield from self._formula(4, Work.REPLAY, 0, 1)
            yield Statement(3, tr("Add a node, and roll out from it at random"), Work.REPLAY)
            yield Statement(3, tr("On the way back up:"), Work.REPLAY)
            yield from self._formula(4, Work.REPLAY, 2)
            yield Statement(2, tr("Choose the A with the best Q at the root"), Work.MOVE)
        elif self._has(Rtdp):
            yield from self._update(2, Work.LEARN)
            yield Statement(2, tr("Choose A at S, ε-greedy in those sums"), Work.MOVE)
        elif not self._has(ChoosingAhead):
            yield self._choose(2, "A", "S", Work.MOVE)

    def _after_move(self) -> Iterator[Statement]:
        if self._has(NSteps, BackwardPass, Reinforce):
            yield Statement(2, tr("Remember the step"), Work.MOVE)
            if self._has(NSteps):
                text = later("For each step that has waited for n = {n} rewards, or for the end:")
                yield Statement(2, tr(text, n=self._parameters["n"]))
                yield from self._update(3, Work.UPDATE)
        elif self._has(BatchTd):
            yield Statement(2, tr("Add the step to the batch"), Work.MOVE)
        elif self._has(Model):
            yield Statement(2, tr("Store R and S′ in the model, under S, A"), Work.MOVE)
            yield from self._by_priority() if self._has(Predecessors) else self._dyna()
        elif self._has(DeepQ):
            yield from self._deep_q()
        elif not self._has(Search, Rtdp):
            yield from self._update(2, Work.UPDATE)

    def _deep_q(self) -> Iterator[Statement]:
        given, depth = self._parameters, 2
        if given["replay"]:
            yield Statement(2, tr("Keep the step in the replay buffer"), Work.MOVE)
        if given["first_update"] != 1:
            yield Statement(depth, tr("From step {step:,} on:", step=given["first_update"]))
            depth += 1
        if given["updates_per_step"] != 1:
            yield Statement(depth, tr("Repeat {count:,} times:", count=given["updates_per_step"]))
            depth += 1
        text = later("For each of n = {n} random steps from the buffer:")
        text = text if given["replay"] else later("For that step alone, with n = 1:")
        yield Statement(depth, tr(text, n=given["batch"]), Work.UPDATE)
        if given["target_network"] and given["double_q"]:
            yield Statement(depth + 1, tr("A* is the best action at S′ by Q"), Work.UPDATE)
        yield from self._formula(depth + 1, Work.UPDATE, 0, 1)
        yield from self._formula(depth, Work.UPDATE, 2, 3)
        if given["target_network"]:
            text = later("Every {count:,} updates, copy Q to the target network Q⁻")
            yield Statement(depth, tr(text, count=given["target_period"]))

    def _dyna(self) -> Iterator[Statement]:
        yield from self._update(2, Work.LEARN)
        yield Statement(2, tr("Plan n = {n} times:", n=self._parameters["planning_steps"]))
        yield Statement(3, tr("Recall a random step from the model"), Work.REPLAY)
        yield from self._formula(3, Work.REPLAY, 0)

    def _by_priority(self) -> Iterator[Statement]:
        yield from self._formula(2, Work.MOVE, 0, 1)
        yield Statement(2, tr("Queue S, A if its priority is above θ"), Work.MOVE)
        yield Statement(2, tr("Plan up to n = {n} times:", n=self._parameters["planning_steps"]))
        yield Statement(3, tr("Take the most urgent step off the queue"), Work.REPLAY)
        yield from self._formula(3, Work.REPLAY, 0, 2)
        yield Statement(3, tr("Queue likewise each step that leads to its S"), Work.REPLAY)

    def _after_episode(self) -> Iterator[Statement]:
        if self._has(BatchTd):
            yield Statement(1, tr("For each state S, until no value changes by θ:"))
        elif self._has(Reinforce):
            yield Statement(1, tr("For each step t, from first to last:"))
            yield Statement(2, tr("G is the return from step t on"), Work.REPLAY)
        elif self._has(BackwardPass):
            yield Statement(
                1, "G ← 0,  W ← 1" if self._has(OffPolicyMc) else "G ← 0", is_formula=True
            )
            yield Statement(1, tr("For each step, from last to first:"))
        else:
            return
        yield from self._update(2, Work.REPLAY)
        if self._has(OffPolicyMc) and self._parameters["sampling"] == "weighted":
            yield Statement(2, tr("Stop once W is 0"), Work.REPLAY)
