"""What an experiment is to do: which algorithms, with which parameters, how often, how long."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from itertools import islice, product
from typing import Any, Protocol

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, later, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.representation import HIDDEN
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED, Run, Until
from gridstudio.studies.experiments import measures
from gridstudio.studies.experiments.measures import Measure, Measuring
from gridstudio.studies.experiments.probes import named_pairs
from gridstudio.studies.experiments.seeds import seeded_all
from gridstudio.studies.experiments.worlds import SweptWorld, can_be_redrawn, redrawn
from gridstudio.world.edits import World

MOST_VARIANTS = 1000
MOST_RUNS = 10**6  # of all variants together
RUNS = Parameter(
    "runs",
    later("Runs"),
    later("How many seeds each setting is run with. Four times the runs halve an interval."),
    100,
    low=1,
    high=MOST_RUNS,
)
EPISODES = Parameter(
    "episodes", later("Episodes"), later("The length of each run."), 500, low=1, high=10**12
)
STEPS = Parameter(
    "steps", later("Steps"), later("The length of each run."), 10000, low=1, high=10**15
)
RACE_STEPS = 10**7  # after which a learner gives up a race, unless it is given a length
_MOST_DRAWN, _MOST_DRAWN_OUTCOMES = 5000, 200  # of the redrawn worlds that are kept

# A name, an Algorithm or a user's rule or class; or a pair of one and its own parameters.
Entry = Any


class Assessor(Protocol):
    """Measures each run at its end, on the thread that played it. It gives `size` numbers."""

    size: int

    def assess(self, run: Run, progress: Progress) -> Sequence[float]: ...


@dataclass(frozen=True, eq=False)
class Variant:
    """One algorithm with one setting of its parameters, in one world."""

    algorithm: Algorithm
    parameters: Mapping[str, Value]  # all of them
    runs: int
    length: int
    world: int = 0  # its place among the plan's

    @cached_property
    def in_effect(self) -> dict[str, Value]:
        """The parameters that make a difference."""
        declared = self.algorithm.parameters
        return {p.name: self.parameters[p.name] for p in declared if p.matters(self.parameters)}

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle one of our own algorithms as its name."""
        algorithm = self.algorithm if self.algorithm.is_users else self.algorithm.name
        return _variant, (algorithm, dict(self.parameters), self.runs, self.length, self.world)


@dataclass(frozen=True, eq=False)
class Plan:
    """Worlds and the variants to run on them. Run i of every variant has the seed `seed + i`."""

    compiled: CompiledWorld  # the first world
    variants: tuple[Variant, ...]
    by_steps: bool = False  # whether a length counts steps, and not episodes
    seed: int = 0
    policy_table: Floats | None = None
    figure: str = ""  # the name of the book's figure that this is
    assessor: Assessor | None = None  # only for runs that are played on threads
    swept: tuple[SweptWorld, ...] = ()  # all the worlds, if there are several
    redraw: bool = False  # whether a world that has a seed is drawn anew with each run's
    measuring: Measuring = Measuring()  # noqa: RUF009 (it is frozen)

    def __post_init__(self) -> None:
        if not self.variants:
            raise InputError(tr("Choose at least one algorithm."))
        _check_counts(len(self.variants), self.runs)
        if self.seed + max(variant.runs for variant in self.variants) - 1 > SEED.high:
            raise InputError(tr("The seeds would go past {limit:,}.", limit=SEED.high))
        self._check_measures()
        kinds = {
            (each.algorithm, each.world, each.algorithm.representation(each.parameters)): each
            for each in self.variants
        }
        for each in kinds.values():
            each.algorithm.check(self.worlds[each.world].compiled.mdp, each.parameters)
            each.algorithm.check_runnable()

    def _check_measures(self) -> None:
        racing = self.measuring.racing
        for algorithm in self.algorithms:
            if not (algorithm.moves or racing):
                problem = tr("{name} plans without playing episodes.", name=algorithm.name)
                raise InputError(f"{problem} {tr('Compare it by the measure until-optimal.')}")
            if racing and algorithm.moves and algorithm.takes_policy:
                raise InputError(
                    tr(
                        "{name} only predicts a given policy, so it cannot race to an optimal one.",
                        name=algorithm.name,
                    )
                )
        for measure in self.measuring.chosen:
            if measure not in self.measures:
                problem = tr("This experiment cannot measure '{name}'.", name=measure.name)
                names = ", ".join(each.name for each in self.measures)
                raise InputError(f"{problem} {tr('It has: {names}.', names=names)}")
        for compiled, _ in self.worlds:
            if racing and compiled.world.scheduled_edits():
                raise InputError(
                    tr("A world that changes on a schedule has no one optimum to race to.")
                )
            if self.measuring.action:
                named_pairs(compiled, self.measuring.action)

    @cached_property
    def worlds(self) -> tuple[SweptWorld, ...]:
        return self.swept or (SweptWorld(self.compiled, {}),)

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        """All that it measures."""
        if self.measuring.racing:
            plans = not all(each.moves for each in self.algorithms)
            if all(each.takes_policy for each in self.algorithms):
                return measures.OF_PLANNERS
            return tuple(m for m in measures.OF_RACES if plans or m not in measures.OF_PLANNERS)
        if self.by_steps:
            return measures.REWARD, measures.EPISODES, measures.ERROR, *self.measuring.extra
        return measures.RETURN, measures.STEPS, measures.ERROR, *self.measuring.extra

    @cached_property
    def runs(self) -> int:
        return sum(variant.runs for variant in self.variants)

    @cached_property
    def algorithms(self) -> list[Algorithm]:
        return list(dict.fromkeys(variant.algorithm for variant in self.variants))

    @cached_property
    def names(self) -> dict[Algorithm, str]:
        return distinct_names(self.algorithms)

    @cached_property
    def declared(self) -> dict[str, Parameter]:
        return declared_by(self.algorithms)

    @cached_property
    def varied(self) -> list[str]:
        """The parameters of which some algorithm tries several values, the most varied first."""
        tried: dict[tuple[str, Algorithm], set[Value]] = {}
        for variant in self.variants:
            for name, value in variant.in_effect.items():
                tried.setdefault((name, variant.algorithm), set()).add(value)
        ranked = sorted(tried, key=lambda key: -len(tried[key]))
        return list(dict.fromkeys(key[0] for key in ranked if len(tried[key]) > 1))

    @cached_property
    def generator_states(self) -> Ints:
        """The state in which each run's random generator begins."""
        return seeded_all(self.seed, max(variant.runs for variant in self.variants))

    def single_run(self, index: int, number: int, progress: Progress = no_progress) -> Run:
        """Return a run of one variant, at its beginning. Runs are numbered from 0."""
        variant, seed = self.variants[index], self.seed + number
        compiled = self.worlds[variant.world].compiled
        if self.redraw:
            compiled = self._drawn.get((compiled, seed)) or self._draw(compiled, seed)
        return Run(
            compiled, variant.algorithm, variant.parameters, seed, self.policy_table, progress
        )

    @cached_property
    def _drawn(self) -> dict[tuple[CompiledWorld, int], CompiledWorld]:
        """Small worlds by their seed, so that the variants build and solve each of them once."""
        return {}

    def _draw(self, compiled: CompiledWorld, seed: int) -> CompiledWorld:
        drawn = redrawn(compiled, seed)
        if len(self._drawn) < _MOST_DRAWN and len(drawn.mdp.reward) <= _MOST_DRAWN_OUTCOMES:
            self._drawn[compiled, seed] = drawn
        return drawn

    def portable(self) -> Callable[[], "Plan"]:
        """Return a function that makes this plan in another process. It pickles without MDPs."""
        left_out = ("compiled", "swept", "assessor")
        rest = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in left_out}
        worlds = [(each.compiled.world, each.settings) for each in self.worlds]
        return partial(_arrived, worlds, rest)

    def until(self, count: int) -> Until:
        return Until(steps=count) if self.by_steps else Until(episodes=count)


def _arrived(worlds: list[tuple[World, Mapping[str, Value]]], rest: dict[str, Any]) -> Plan:
    swept = tuple(SweptWorld(CompiledWorld.of(world), settings) for world, settings in worlds)
    return Plan(swept[0].compiled, swept=swept if len(swept) > 1 else (), **rest)


def distinct_names(algorithms: Sequence[Algorithm]) -> dict[Algorithm, str]:
    """Return each one's name. A user's that is already taken gets a number: "sarsa (2)"."""
    names, seen = {}, Counter[str]()
    for algorithm in sorted(algorithms, key=lambda each: each.is_users):
        name = algorithm.name
        seen[name] += 1
        names[algorithm] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def declared_by(algorithms: Iterable[Algorithm]) -> dict[str, Parameter]:
    """Return each parameter of any of these, as the first that has it declares it."""
    declared: dict[str, Parameter] = {}
    for algorithm in algorithms:
        for parameter in algorithm.parameters:
            declared.setdefault(parameter.name, parameter)
    return declared


def make_plan(
    worlds: CompiledWorld | Sequence[SweptWorld],
    algorithms: Sequence[Entry],
    grid: Mapping[str, Any],
    runs: Any = RUNS.default,
    episodes: Any = None,
    steps: Any = None,
    seed: Any = 0,
    policy_table: Floats | None = None,
    measuring: Measuring | None = None,
    redraw: bool = True,
) -> Plan:
    """Return the plan of `make_variants` in each world, with the counts as a user typed them.

    With a planner among the algorithms, it is a race.
    """
    swept = (SweptWorld(worlds, {}),) if isinstance(worlds, CompiledWorld) else tuple(worlds)
    measuring, runs = measuring or Measuring(), RUNS.parse_int(runs)
    redraw = redraw and any(can_be_redrawn(each.compiled.world) for each in swept)
    by_steps = episodes is None
    length = STEPS.parse_int(RACE_STEPS if steps is None else steps)
    length = length if by_steps else EPISODES.parse_int(episodes)
    variants = make_variants(algorithms, grid, runs, length, same_world=not redraw)
    if not measuring.chosen and not all(each.algorithm.moves for each in variants):
        evaluating = all(each.algorithm.takes_policy for each in variants)
        first = measures.SWEEPS if evaluating else measures.UNTIL_OPTIMAL
        measuring = replace(measuring, chosen=(first,))
    elif not measuring.chosen and redraw:
        # Luck in the draw of a world would swamp a return.
        measuring = replace(measuring, chosen=(measures.REGRET, measures.OPTIMAL_ACTIONS))
    if (episodes is None) == (steps is None) and not (measuring.racing and steps is None):
        raise InputError(tr("Give the length of a run either in episodes or in steps."))
    if measuring.within and not measuring.racing:
        raise InputError(tr("'within' is for the measure until-optimal."))
    mdps = [each.compiled.mdp for each in swept]
    noisy = any(not mdp.certain or mdp.reward_sd is not None for mdp in mdps)
    if measuring.racing and measuring.within is None and noisy:
        measuring = replace(measuring, within=measures.WITHIN_NOISE)
    return Plan(
        swept[0].compiled,
        in_worlds(variants, len(swept)),
        by_steps,
        SEED.parse_int(seed),
        policy_table,
        swept=swept if len(swept) > 1 else (),
        redraw=redraw,
        measuring=measuring,
    )


def in_worlds(variants: Sequence[Variant], worlds: int) -> tuple[Variant, ...]:
    """Return the variants once for each of so many worlds."""
    _check_counts(len(variants) * worlds, sum(each.runs for each in variants) * worlds)
    return tuple(replace(each, world=world) for world in range(worlds) for each in variants)


def make_variants(
    entries: Sequence[Entry],
    grid: Mapping[str, Any],
    runs: int,
    length: int,
    same_world: bool = True,
) -> tuple[Variant, ...]:
    """Return each algorithm with every combination of the values in `grid` that it can use.

    A planner that leaves nothing to chance has one run, if its runs would be in the same world.
    """
    pairs = [entry if isinstance(entry, tuple | list) else (entry, {}) for entry in entries]
    if any([isinstance(each, Mapping) for each in pair] != [False, True] for pair in pairs):
        raise InputError(tr("Give an algorithm alone, or paired with a dict of its parameters."))
    resolved = {entry: to_algorithm(entry) for entry, _ in pairs}
    shared = as_lists(grid)
    known = list(declared_by(resolved.values()))
    for name in shared:
        if resolved and name not in known:
            problem = tr("None of these algorithms has a setting '{name}'.", name=name)
            raise InputError(f"{problem} {did_you_mean(name, known)}")
    grids = []
    for entry, own in pairs:
        algorithm = resolved[entry]
        accepted = {name: values for name, values in shared.items() if algorithm.accepts(name)}
        grids.append((algorithm, accepted | as_lists(own)))
    _check_counts(sum(math.prod(map(len, lists.values())) for _, lists in grids), runs)
    distinct: dict[Any, Variant] = {}
    for algorithm, lists in grids:
        for setting in _combinations(lists):
            variant = _variant(algorithm, setting, runs, length)
            if same_world and not algorithm.moves and variant.parameters.get("initial") != "random":
                variant = replace(variant, runs=1)
            distinct.setdefault((algorithm, *variant.in_effect.items()), variant)
    return tuple(distinct.values())


def listed(name: str, given: Any) -> list[Any]:
    """Return one value or several as a list. In a text, commas or spaces separate them."""
    if isinstance(given, GivenTable) or (name == HIDDEN.name and isinstance(given, tuple)):
        values: list[Any] = [given]  # a tuple of layers is one network
    elif isinstance(given, str):
        values = given.translate(str.maketrans("，、;；,", "     ")).split()
    elif isinstance(given, Iterable) and getattr(given, "ndim", None) != 0:
        values = list(islice(given, MOST_VARIANTS + 1))
    else:
        values = [given]
    if not values:
        raise InputError(tr("{name} needs at least one value.", name=name))
    return values


def _variant(
    entry: Entry, given: Mapping[str, Any], runs: int, length: int, world: int = 0
) -> Variant:
    algorithm = to_algorithm(entry)
    return Variant(algorithm, algorithm.resolve(given), runs, length, world)


def as_lists(grid: Mapping[str, Any]) -> dict[str, list[Any]]:
    """Return the values to try, by plainly spelt name."""
    return {
        key.strip().lower().replace("-", "_").strip("_"): listed(key, given)
        for key, given in grid.items()
    }


def _combinations(lists: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    return (dict(zip(lists, values, strict=True)) for values in product(*lists.values()))


def _check_counts(variants: int, runs: int) -> None:
    if variants > MOST_VARIANTS:
        raise LimitError(
            tr("An experiment may try at most {limit:,} settings.", limit=MOST_VARIANTS)
        )
    if runs > MOST_RUNS:
        raise LimitError(
            tr(
                "The experiment has {count:,} runs in all; the limit is {limit:,} runs.",
                count=runs,
                limit=MOST_RUNS,
            )
        )
