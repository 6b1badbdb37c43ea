"""The changes that are worth trying on a learner that has stalled."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.numbers import number
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo
from gridstudio.engine.approximation.representation import rescaled
from gridstudio.engine.parts.acting import default_cap
from gridstudio.studies.advice.budget import round_up
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.standing import BestPolicy, Yardstick
from gridstudio.studies.experiments.plan import Variant
from gridstudio.world.notes import Fix

# Parameters that say what is to be learned, or that have remedies of their own here.
_NOT_SCALED = ("alpha", "epsilon", "temperature", "confidence", "theta", "kappa", "lambda")
_AIM = ("policy", "epsilon", "behaviour")


class Lever(Enum):
    """What a remedy changes. One that works points to its levers as the cause."""

    LOWER_ALPHA = auto()
    HIGHER_ALPHA = auto()
    EXPLORE = auto()
    LONGER_CAP = auto()
    HIGHER_GAMMA = auto()
    LOWER_GAMMA = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Remedy:
    """An algorithm with all of its parameters, and perhaps a change of the world."""

    title: str
    algorithm: Algorithm
    parameters: Mapping[str, Value]
    levers: frozenset[Lever] = frozenset()
    fix: Fix | None = None
    goes_on: bool = False  # whether it is only to let the observed run go on
    resets: bool = False  # whether it is the algorithm's defaults

    @property
    def in_effect(self) -> dict[str, Value]:
        """The parameters that make a difference."""
        return Variant(self.algorithm, self.parameters, runs=1, length=1).in_effect

    @property
    def heading(self) -> str:
        """Its title, to stand alone. A symbol keeps its case."""
        first, rest = self.title[0], self.title[1:]
        return first.upper() + rest if first.isascii() and not rest.startswith(" =") else self.title


@dataclass(frozen=True)
class _Change:
    title: str
    lever: Lever
    values: Mapping[str, Value] = field(default_factory=dict)


def unchanged(seen: Observation) -> Remedy:
    return Remedy(tr("The settings as they are"), seen.algorithm, seen.config.parameters)


def for_longer(own: Remedy) -> Remedy:
    return replace(own, title=tr("The same, for longer"), goes_on=True)


def changing_world(seen: Observation, fix: Fix, lever: Lever = Lever.OTHER) -> Remedy:
    return Remedy(fix.title, seen.algorithm, seen.config.parameters, frozenset([lever]), fix)


def other_settings(seen: Observation, yardstick: Yardstick) -> list[Remedy]:
    """Return other settings of the same algorithm, the most promising first."""
    rates, ways = _fitting(seen, _rates(seen)), _fitting(seen, _explorations(seen, yardstick))
    others = _fitting(seen, _others(seen))
    singles = [[each] for pair in _in_turn(rates, ways, others) for each in pair]
    pairs = [[rate, way] for way in ways[:2] for rate in rates[:3]]
    if seen.number("step_cap") and others and others[0].lever is Lever.LONGER_CAP:
        pairs = [[each, others[0]] for each in (*rates[:2], *ways[:1])] + pairs
    tried = [_remedy(seen, changes) for changes in (*singles[:4], *pairs, *singles[4:])]
    return [*tried[:4], *_defaults(seen), *tried[4:]]


def _defaults(seen: Observation) -> list[Remedy]:
    """Return the algorithm's own settings, if no change of one or two would lead back to them."""
    own, algorithm = seen.config.parameters, seen.algorithm
    aim = {name: own[name] for name in _AIM if algorithm.takes_policy and name in own}
    kept = {name: each for name, each in seen.representation.parameters.items() if name in own}
    usual = algorithm.resolve(aim if seen.representation.is_table else aim | kept)
    changed = [p for p in algorithm.parameters if p.matters(own) and own[p.name] != usual[p.name]]
    if len(changed) < 2:
        return []
    return [
        Remedy(tr("The default settings"), algorithm, usual, frozenset([Lever.OTHER]), resets=True)
    ]


def mixtures(own: Remedy, best: Remedy, others: list[Remedy]) -> list[Remedy]:
    """Return the best remedy with each other one that changes something else."""

    def changes(remedy: Remedy) -> dict[str, Value]:
        return {n: each for n, each in remedy.parameters.items() if each != own.parameters[n]}

    def survives(part: Remedy, mixture: Remedy) -> bool:
        """Whether all of its changes still make a difference: α does not, once it falls as 1/n."""
        return part.resets or changes(part).keys() & part.in_effect <= mixture.in_effect.keys()

    known, mixed = [each.in_effect for each in (best, *others)], []
    for other in others:
        values = best.algorithm.resolve({**best.parameters, **changes(other)})
        # A return to the defaults changes everything, and is only a place to go on from.
        apart = best.resets or not changes(best).keys() & changes(other).keys()
        title = tr("{one}; {other}", one=best.title, other=other.title)
        mixture = Remedy(title, best.algorithm, values, best.levers | other.levers)
        apart = apart and survives(best, mixture) and survives(other, mixture)
        if apart and not other.resets and mixture.in_effect not in known:
            mixed.append(mixture)
            known.append(mixture.in_effect)
    return mixed


def with_fix(remedy: Remedy, fix: Fix) -> Remedy:
    title = tr("{one}; {other}", one=fix.title, other=remedy.title)
    return replace(remedy, title=title, fix=fix)


def other_algorithms(seen: Observation, yardstick: Yardstick) -> list[Remedy]:
    """Return one-step methods, with settings that suit this kind of world."""
    own, certain = seen.config.parameters, seen.mdp.repeatable
    if not isinstance(yardstick, BestPolicy):
        name, given = "td0", {each: own[each] for each in ("policy", "epsilon")}
        settings = {each.title: _values([each]) for each in (_alpha(0.1), _alpha(0.02))}
    else:
        name, given, hope = "q-learning", {}, _optimism(yardstick)
        rates = [_alpha(0.5), _alpha(1.0)] if certain else [_alpha(0.1), _alpha(0.02)]
        choices = [
            [rates[0]],
            *([rate, hope] if hope.values["initial_value"] else [rate] for rate in rates),
        ]
        settings = {_title(each): _values(each) for each in choices}
    algorithm = ALGORITHMS[name]
    if seen.algorithm.name == name and not seen.algorithm.is_users:
        return []
    return [
        Remedy(
            tr("{algorithm}, with {settings}", algorithm=tr(algorithm.title), settings=title),
            algorithm,
            algorithm.resolve({**given, **values}),
            frozenset([Lever.OTHER]),
        )
        for title, values in settings.items()
    ]


def suited_to_world(remedy: Remedy, seen: Observation, yardstick: Yardstick) -> list[Remedy]:
    """Return a remedy once more, bolder where nothing is left to chance, and else calmer."""
    algorithm = remedy.algorithm
    if not algorithm.accepts("alpha") or algorithm.is_users:
        return []
    scale = algorithm.representation(remedy.parameters).rate_scale
    changes = [_alpha(rescaled(0.02, scale))]
    if isinstance(yardstick, BestPolicy) and seen.mdp.repeatable and algorithm.state.by_action:
        hope = _optimism(yardstick)
        changes = [_alpha(rescaled(0.5, scale)), *([hope] if hope.values["initial_value"] else [])]
    title = tr("{one}; {other}", one=remedy.title, other=_title(changes))
    values = algorithm.resolve({**remedy.parameters, **_values(changes)})
    return [replace(remedy, title=title, parameters=values)]


def _in_turn(*lists: list[_Change]) -> Iterator[list[_Change]]:
    for place in range(max(map(len, lists))):
        yield [each[place] for each in lists if place < len(each)]


def _fitting(seen: Observation, changes: Iterator[_Change]) -> list[_Change]:
    """Return the changes that this algorithm can take, and that would change something."""
    own, declared = seen.config.parameters, {p.name: p for p in seen.algorithm.parameters}

    def fits(name: str, value: Value) -> bool:
        if name not in declared or type(value) not in (declared[name].kind, int):
            return False
        each = declared[name]
        return (
            value in each.choices
            if isinstance(value, str)
            else each.low <= (value or 0) <= each.high
        )

    fitting = {}
    for change in changes:
        # A user's code has α and ε, but perhaps no schedules for them.
        values = {
            name: value
            for name, value in change.values.items()
            if name in declared or value not in ("constant", "epsilon-greedy") or name == "initial"
        }
        if all(fits(*each) for each in values.items()) and {**own, **values} != own:
            fitting[change.title] = _Change(change.title, change.lever, values)
    return list(fitting.values())


def _remedy(seen: Observation, changes: list[_Change]) -> Remedy:
    parameters = seen.algorithm.resolve({**seen.config.parameters, **_values(changes)})
    levers = frozenset(change.lever for change in changes)
    return Remedy(_title(changes), seen.algorithm, parameters, levers)


def _values(changes: list[_Change]) -> dict[str, Value]:
    return {name: value for change in changes for name, value in change.values.items()}


def _title(changes: list[_Change]) -> str:
    titles = [change.title for change in changes]
    return titles[0] if len(titles) == 1 else tr("{one}; {other}", one=titles[0], other=titles[1])


def _alpha(alpha: float, lever: Lever = Lever.OTHER) -> _Change:
    return _Change(f"α = {alpha:g}", lever, {"alpha": alpha, "alpha_schedule": "constant"})


def _rates(seen: Observation) -> Iterator[_Change]:
    own, controls = seen.number("alpha"), seen.algorithm.controls
    steady = seen.config.parameters.get("alpha_schedule", "constant") == "constant"
    calm = seen.mdp.repeatable and controls
    for alpha in (0.5, 1.0, 0.1, 0.02) if calm else (0.1, 0.02, 0.3, 0.005, 0.001):
        if alpha == 0.001 and controls:
            continue
        lower = Lever.LOWER_ALPHA if steady else Lever.OTHER
        suited = rescaled(alpha, seen.representation.rate_scale)
        yield _alpha(suited, lower if suited < own else Lever.HIGHER_ALPHA)
        if alpha == 0.02:
            yield _Change(
                tr("α falling as 1/n^0.6"), lower, {"alpha_schedule": "1/n", "alpha_power": 0.6}
            )


def _optimism(best: BestPolicy) -> _Change:
    """Start every entry a little above the best value that any state has."""
    highest = float(np.nanmax(best.exact.values, initial=0))
    return _starting_at(_round_beyond(1.001 * highest), Lever.EXPLORE)


def _starting_at(value: float, lever: Lever) -> _Change:
    title = tr("the table starts at {value}", value=number(value))
    return _Change(title, lever, {"initial": "constant", "initial_value": value})


def _round_beyond(value: float) -> float:
    """Return the next of 1, 2, 5, 10 and so on, away from 0."""
    if not value:
        return 0.0
    unit = 10.0 ** math.floor(math.log10(abs(value)))
    size = next(each * unit for each in (1, 2, 5, 10) if each * unit >= abs(value))
    return math.copysign(min(float(f"{size:.1g}"), MAX_REWARD), value)


def _explorations(seen: Observation, yardstick: Yardstick) -> Iterator[_Change]:
    if not isinstance(yardstick, BestPolicy):
        return  # a predictor's ε is part of the policy that it is to evaluate
    own, values = seen.number("epsilon"), seen.config.parameters
    steady = {"epsilon_schedule": "constant", "exploration": "epsilon-greedy"}
    hope, start = _optimism(yardstick), seen.number("initial_value")
    if float(hope.values["initial_value"] or 0) > start and not seen.algorithm.accepts("baseline"):
        yield hope
    if seen.algorithm.accepts("exploring_starts"):
        yield _Change(tr("exploring starts"), Lever.EXPLORE, {"exploring_starts": True})
    if seen.algorithm.accepts("sampling"):
        lowest = float(np.nanmin(yardstick.exact.values, initial=0))
        yield _starting_at(_round_beyond(10 * lowest), Lever.OTHER)
    fading = values.get("epsilon_schedule") == "decay" or values.get("exploration") == "ucb"
    for epsilon in (0.3, 0.1, 0.6, 1.0, 0.02):
        if epsilon < 1 or seen.algorithm.converges_to is not ConvergesTo.BEST_SOFT_POLICY:
            lever = Lever.EXPLORE if epsilon > own or fading else Lever.OTHER
            yield _Change(f"ε = {epsilon:g}", lever, {"epsilon": epsilon, **steady})
    for name, symbol in (("temperature", "τ"), ("confidence", "c")):
        for factor, lever in ((4, Lever.EXPLORE), (0.25, Lever.OTHER)):
            if value := factor * seen.number(name):
                yield _Change(f"{symbol} = {value:g}", lever, {name: value})


def _others(seen: Observation) -> Iterator[_Change]:
    algorithm, own = seen.algorithm, seen.config.parameters
    if 0 < seen.number("step_cap") < default_cap(seen.mdp):
        title = tr("a step cap of {cap:,}", cap=default_cap(seen.mdp))
        yield _Change(title, Lever.LONGER_CAP, {"step_cap": 0})
    elif algorithm.controls and 2 * seen.recent_cuts > seen.recent_episodes:
        cap = round_up(seen.cap / 20)
        yield _Change(tr("a step cap of {cap:,}", cap=cap), Lever.OTHER, {"step_cap": cap})
    if algorithm.accepts("lambda") and not algorithm.is_users:
        yield _Change(tr("replacing traces"), Lever.OTHER, {"trace": "replacing"})
        for decay in (0.5, 0.9):
            yield _Change(f"λ = {decay:g}", Lever.OTHER, {"lambda": decay})
    yield _Change(tr("weighted sampling"), Lever.OTHER, {"sampling": "weighted"})
    yield _Change(tr("a baseline"), Lever.OTHER, {"baseline": True})
    for each in algorithm.parameters:
        if each.name in seen.representation.parameters:
            continue
        value = seen.number(each.name)
        if value and each.kind in (int, float) and not (each.advanced or each.name in _NOT_SCALED):
            for factor in (4, 0.25):
                scaled = each.kind(min(max(float(f"{value * factor:.2g}"), each.low), each.high))
                if scaled and scaled != own[each.name]:
                    title = f"{tr(each.label)} = {scaled:g}"
                    yield _Change(title, Lever.OTHER, {each.name: scaled})
