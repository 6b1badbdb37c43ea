"""Sutton & Barto's Figures 4.2, 4.3, 5.1 and 5.2, which are pictures of states."""

import numpy as np

from gridstudio.api.figures.findings import Columns, Findings, Rows, StateMap, Trial
from gridstudio.api.train import Training, train
from gridstudio.core.arrays import Array, Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import evaluate
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.snapshot import Snapshot, Tables
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import Coordinates

_SWEEPS = 1, 2, 3, 32
_FEW_HANDS, _MANY_HANDS, _CONTROL_HANDS = 10_000, 500_000, 20_000_000
_PIECES = 20  # in which a long run is played, to tell its progress
_WITH_ACE, _WITHOUT_ACE = (1,), (0,)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def policy_iteration(trial: Trial) -> Findings:
    world = trial.world
    still = CompiledWorld.of(world).named_policies["never-move"]
    training = train(world, "policy-iteration", 0, initial_policy=still, sweep="in-place")
    policies = [training.tables]
    while not training.run.finished:
        trial.progress(min(training.rounds / 5, 1))
        rounds = training.rounds
        if training.advance(episodes=1).rounds > rounds:
            policies += (
                [training.tables] if (training.tables.best != policies[-1].best).any() else []
            )
    columns = {f"policy_{n}": _first_of(world, each.best) for n, each in enumerate(policies)}

    def draw() -> Rows:
        maps = [
            StateMap("π" + str(number).translate(_SUBSCRIPTS), Snapshot(None, each), is_policy=True)
            for number, each in enumerate(policies)
        ]
        title = tr("Values of {policy}", policy=maps[-1].title)
        return [maps[:3], [*maps[3:], StateMap(title, Snapshot(None, training.tables))]]

    return Findings(_by_position(training, columns | {"value": training.tables.values}), draw)


def value_iteration(trial: Trial) -> Findings:
    world = trial.world
    training = train(world, "value-iteration", 0, sweep="in-place", theta=1e-15)
    sweeps = {n: training.advance(episodes=n - training.episodes).tables.values for n in _SWEEPS}
    exact = training.compiled.optimum(trial.progress)
    optimum, final = views.exact_tables(exact, np.arange(len(sweeps[1]))), training.advance().tables
    names = np.array(world.action_names)
    columns = {f"sweep_{count}": values for count, values in sweeps.items()} | {
        "value": final.values,
        "stake": _first_of(world, optimum.best),
        "best_stakes": np.array([" ".join(names[best]) for best in optimum.best]),
    }

    def draw() -> Rows:
        beside = tuple((tr("sweep {count}", count=count), each) for count, each in sweeps.items())
        return [
            [
                StateMap(tr("Value estimates"), Snapshot(None, final, beside=beside)),
                StateMap(tr("Final policy"), Snapshot(None, optimum), is_policy=True),
            ]
        ]

    return Findings(_by_position(training, columns), draw)


def prediction(trial: Trial) -> Findings:
    world, seed, _, progress = trial
    training = train(world, "mc-prediction", 0, seed=seed, policy="book", alpha_schedule="1/n")
    found = {hands: _after(training, hands, progress) for hands in (_FEW_HANDS, _MANY_HANDS)}
    compiled = training.compiled
    exact = evaluate(compiled.mdp, compiled.named_policies["stick-on-20"]).values
    columns = {f"value_{hands}": tables.values for hands, tables in found.items()}

    def draw() -> Rows:
        maps = [
            StateMap(tr("After {count:,} episodes", count=hands), Snapshot(None, tables))
            for hands, tables in found.items()
        ]
        return _by_ace(maps)

    return Findings(_by_position(training, columns | {"exact_value": exact}), draw)


def exploring_starts(trial: Trial) -> Findings:
    world, seed, _, progress = trial
    greedy = {"exploring_starts": True, "epsilon": 0, "alpha_schedule": "1/n"}
    training = train(world, "mc-control", 0, seed=seed, **greedy)  # type: ignore[arg-type]
    tables, optimum = _after(training, _CONTROL_HANDS, progress), training.compiled.optimum()
    columns = {
        "action": _first_of(world, tables.best),
        "value": tables.values,
        "exact_action": _first_of(world, optimum.best),
        "exact_value": optimum.values,
    }

    def draw() -> Rows:
        title = tr("Policy after {count:,} episodes", count=_CONTROL_HANDS)
        snapshot = Snapshot(None, tables)
        return _by_ace([StateMap(title, snapshot, True), StateMap(tr("Values"), snapshot)])

    return Findings(_by_position(training, columns), draw)


def _by_ace(maps: list[StateMap]) -> Rows:
    return [[each._replace(fixed=fixed) for each in maps] for fixed in (_WITH_ACE, _WITHOUT_ACE)]


def _coordinates(world: World) -> Coordinates:
    assert isinstance(world, TableWorld)
    assert world.coordinates is not None
    return world.coordinates


def _by_position(training: Training, by_state: Columns) -> dict[str, Columns]:
    """Return the one table of a figure: the coordinates of each state that has actions first."""
    coordinates = _coordinates(training.compiled.world)
    states = np.flatnonzero(training.compiled.mdp.playing)
    places = zip(coordinates.axes, coordinates.indices[states].T, strict=True)
    columns = {axis.name: np.array(axis.values)[at] for axis, at in places}
    return {"states": columns | {name: column[states] for name, column in by_state.items()}}


def _after(training: Training, episodes: int, progress: Progress) -> Tables:
    """The tables after so many episodes in all."""
    while training.episodes < episodes:
        progress(training.episodes / episodes)
        training.advance(episodes=min(episodes // _PIECES, episodes - training.episodes))
    return training.tables


def _first_of(world: World, best: Mask) -> Array:
    """Each state's first best action: its amount, or else its name."""
    amounts = _coordinates(world).action_axis
    names = amounts.values if amounts else world.action_names
    return np.asarray(np.take(names, best.argmax(axis=1)))
