"""The facts behind the notes on a world. Each is worked out only when it is asked for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Ints, Mask
from gridstudio.core.errors import LimitError
from gridstudio.core.progress import Progress
from gridstudio.mdp.exact import Exact, evaluate, solve
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead, share_evenly
from gridstudio.mdp.reach import steps_along, steps_from
from gridstudio.mdp.solver.graph import Graph
from gridstudio.mdp.solver.loops import Fates, find_fates
from gridstudio.mdp.solver.search import without_chance
from gridstudio.world.edits import Edit, World, apply_edit
from gridstudio.world.notes.repairs import Fix


@dataclass(frozen=True)
class Lure:
    """A loop that the best policy prefers to the goal."""

    states: Mask
    start: int
    worth: float  # of the best policy, from that start
    goal_worth: float  # of a shortest route
    goal_steps: int


class Survey:
    def __init__(self, world: World, mdp: Mdp, exact: Exact | None, progress: Progress) -> None:
        self.world, self.mdp, self.progress = world, mdp, progress
        self._exact, self._graph = exact, Graph(mdp, progress)

    def after(self, edit: Edit) -> "Survey":
        world = self.world.copy()
        apply_edit(world, edit)
        self.progress(None)
        return Survey(world, world.to_mdp(), None, self.progress)

    def first_that_works(
        self, fixes: Iterable[Fix], remains: Callable[["Survey"], object]
    ) -> Fix | None:
        """The first fix after which the trouble no longer `remains`."""
        for fix in fixes:
            try:
                if not remains(self.after(fix.edit)):
                    return fix
            except LimitError:
                continue
        return None

    def cells(self, states: Mask) -> Ints:
        """The places of these states, in whichever layer."""
        return np.flatnonzero(self.world.space.by_layer(states).any(axis=0))

    @cached_property
    def steps(self) -> Ints:
        """The fewest steps to each state from a start; -1 where an agent never comes."""
        return steps_from(self.mdp, self.mdp.starts, self.progress)

    @cached_property
    def reached(self) -> Mask:
        """The places to which an agent can come."""
        return np.asarray(self.world.space.by_layer(self.steps >= 0).any(axis=0))

    @property
    def shut_off_losing(self) -> Ints:
        """The places to which no agent comes, and that lose reward forever whatever it holds."""
        by_layer = self.world.space.by_layer
        losing, playing = by_layer(self.fates.losing), by_layer(self.mdp.playing)
        always = losing.any(axis=0) & (losing | ~playing).all(axis=0)
        return np.flatnonzero(always & ~self.reached)

    @cached_property
    def trapped(self) -> Mask:
        """The states that an agent can come to, and from which its episode cannot end."""
        endless = self._graph.distances_to_end(self._graph.playable) < 0
        return np.asarray(endless & self.mdp.playing & (self.steps >= 0))

    @cached_property
    def can_ever_end(self) -> bool:
        return bool((self._graph.can_end & self._graph.playable).any())

    @property
    def lacks_goal(self) -> bool:
        """Whether there is no goal, and no sign that the world is meant to do without."""
        mdp = self.mdp
        if mdp.goal.any():
            return False
        must_end = mdp.gamma == 1 and not self.world.rules.endless
        return bool(mdp.reward.max() <= 0 or (must_end and not self.can_ever_end))

    @property
    def goal_is_cut_off(self) -> bool:
        mdp = self.mdp
        if not mdp.goal.any() or mdp.goal[mdp.starts].all():
            return False
        steps = self.steps
        if mdp.goal[mdp.starts].any():
            steps = steps_from(mdp, mdp.starts[~mdp.goal[mdp.starts]], self.progress)
        return not (steps[mdp.goal] >= 0).any()

    @cached_property
    def stuck_starts(self) -> Ints:
        """The starts from which no episode can end, in a world where episodes are meant to."""
        starts, graph = self.mdp.starts, self._graph
        if not (self.can_ever_end or self.mdp.terminal.any()):
            return starts[:0]
        stuck: Ints = starts[graph.distances_to_end(graph.playable)[starts] < 0]
        return stuck

    @cached_property
    def fates(self) -> Exact | Fates:
        """Which values have no bound. That takes no solve."""
        return self._exact or find_fates(self._graph)

    @cached_property
    def lure(self) -> Lure | None:
        mdp, graph = self.mdp, self._graph
        if self.world.rules.endless or not mdp.goal.any() or self._ending_beats_any_loop():
            return None
        exact = self._exact or solve(mdp, self.progress)
        loops, leads_in = self._loops_of(exact.route)
        to_goal = self._steps_to_goal()
        starts = mdp.starts[leads_in[mdp.starts] & (to_goal[mdp.starts] > 0)]
        if not len(starts):
            return None
        direct = graph.pairs_of(self._shortest_routes(to_goal))
        goal_worth = evaluate(mdp, share_evenly(mdp, direct), self.progress).values
        margins = np.nan_to_num(exact.values[starts] - goal_worth[starts])
        if margins.max() <= 2e-6:
            return None
        start = int(starts[margins.argmax()])
        loops &= steps_along(mdp, exact.route, np.array([start]), self.progress) >= 0
        return Lure(loops, start, exact.values[start], goal_worth[start], int(to_goal[start]))

    def _ending_beats_any_loop(self) -> bool:
        """Whether every start can end by steps that each pay what the best loop could."""
        mdp, graph = self.mdp, self._graph
        rate = mdp.reward.max(where=~mdp.ends, initial=-np.inf)
        if rate == -np.inf or (mdp.gamma == 1 and rate < 0):
            return True
        if mdp.gamma == 1 and rate > 0:
            return False
        forever = rate / (1 - mdp.gamma) if rate else 0
        poorer = np.where(mdp.ends, mdp.reward < forever, mdp.reward < rate)
        good = ~np.logical_or.reduceat(poorer, mdp.first[:-1]).reshape(-1, mdp.actions)
        depth = graph.surely_ending(good & graph.playable)[1]
        return bool((depth[mdp.starts] >= 0).all())

    def _loops_of(self, route: Ints) -> tuple[Mask, Mask]:
        """The loops that a route means to stay in, and the states that lead into them."""
        graph = self._graph
        taken = graph.pairs_of(route)
        loops = graph.end_components(taken)[1] >= 0
        leads_in = (route >= 0) & (graph.distances_to_end(taken) < 0)
        if not self.mdp.deterministic:
            # Slips can end even a pacing agent's episode, so look at what it intends. Only a loop
            # that pays counts: on ice, pushing against a wall is a way to get somewhere.
            intended = Graph(without_chance(graph), self.progress)
            label = intended.end_components(taken)[1]
            rewarded = (taken & (intended.mdp.reward.reshape(taken.shape) > 0)).any(axis=1)
            rewarding = np.isin(label, label[rewarded & (label >= 0)])
            loops = rewarding if rewarding.any() else loops
            leads_in |= intended.distances(taken, rewarding) >= 0
        return loops, leads_in

    def _steps_to_goal(self) -> Ints:
        """The fewest steps from each state to a goal, with luck; -1 if there is no way."""
        steps = self._graph.distances_to_goal()
        return np.where(self.mdp.goal, 0, steps + (steps >= 0))

    def _shortest_routes(self, to_goal: Ints) -> Ints:
        """In each state, the action that leaves the fewest steps to the goal, on average."""
        mdp = self.mdp
        left = np.where(to_goal < 0, mdp.states, to_goal).astype(float)[mdp.next_state]
        routes: Ints = lookahead(replace(mdp, reward=left), np.zeros(mdp.states)).argmin(axis=1)
        return routes
