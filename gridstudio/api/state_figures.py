"""Working out the book's figures that are pictures of states: 4.2, 4.3, 5.1 and 5.2."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gridstudio.api.train import Training, train
from gridstudio.core.arrays import Array, Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import evaluate
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.snapshot import Snapshot, Tables
from gridstudio.world.table import TableWorld

_SWEEPS = 1, 2, 3, 32
_FEW_HANDS, _MANY_HANDS, _CONTROL_HANDS = 10_000, 500_000, 20_000_000
_PIECES = 20  # in which a long run is played, to tell its progress
_WITH_ACE, _WITHOUT_ACE = (1,), (0,)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Part(NamedTuple):
    """One picture of a figure."""

    title: str
    snapshot: Snapshot
    is_policy: bool = False
    fixed: tuple[int, ...] | None = None  # its slice


class Findings(NamedTuple):
    parts: list[Part]
    columns: dict[str, Array]  # each by state


def _policy_iteration(world: TableWorld, seed: int, progress: Progress) -> Findings:
    still = CompiledWorld.of(world).named_policies["never-move"]
    training = train(world, "policy-iteration", 0, initial_policy=still, sweep="in-place")
    policies = [training.tables]
    while not training.run.finished:
        progress(min(training.rounds / 5, 1))
        rounds = training.rounds
        if training.advance(episodes=1).rounds > rounds:
            policies += (
                [training.tables] if (training.tables.best != policies[-1].best).any() else []
            )
    parts, columns = [], {}
    for number, tables in enumerate(policies):
        name = "π" + str(number).translate(_SUBSCRIPTS)
        parts.append(Part(name, Snapshot(None, tables), is_policy=True))
        columns[f"policy_{number}"] = _first_of(world, tables.best)
    parts.append(Part(tr("Values of {policy}", policy=name), Snapshot(None, training.tables)))
    return Findings(parts, columns | {"value": training.tables.values})


def _value_iteration(world: TableWorld, seed: int, progress: Progress) -> Findings:
    training = train(world, "value-iteration", 0, sweep="in-place", theta=1e-15)
    sweeps = {n: training.advance(episodes=n - training.episodes).tables.values for n in _SWEEPS}
    optimum = views.exact_tables(training.compiled.optimum(progress), np.arange(len(sweeps[1])))
    final = training.advance().tables
    beside = tuple((tr("sweep {count}", count=count), each) for count, each in sweeps.items())
    parts = [
        Part(tr("Value estimates"), Snapshot(None, final, beside=beside)),
        Part(tr("Final policy"), Snapshot(None, optimum), is_policy=True),
    ]
    names = np.array(world.actions)
    return Findings(
        parts,
        {f"sweep_{count}": values for count, values in sweeps.items()}
        | {
            "value": final.values,
            "stake": _first_of(world, optimum.best),
            "best_stakes": np.array([" ".join(names[best]) for best in optimum.best]),
        },
    )


def _prediction(world: TableWorld, seed: int, progress: Progress) -> Findings:
    training = train(world, "mc-prediction", 0, seed=seed, policy="book", alpha_schedule="1/n")
    found = {hands: _after(training, hands, progress) for hands in (_FEW_HANDS, _MANY_HANDS)}
    parts = [
        Part(tr("After {count:,} episodes", count=hands), Snapshot(None, tables), fixed=fixed)
        for fixed in (_WITH_ACE, _WITHOUT_ACE)
        for hands, tables in found.items()
    ]
    compiled = training.compiled
    exact = evaluate(compiled.mdp, compiled.named_policies["stick-on-20"]).values
    columns = {f"value_{hands}": tables.values for hands, tables in found.items()}
    return Findings(parts, columns | {"exact_value": exact})


def _exploring_starts(world: TableWorld, seed: int, progress: Progress) -> Findings:
    greedy = {"exploring_starts": True, "epsilon": 0, "alpha_schedule": "1/n"}
    training = train(world, "mc-control", 0, seed=seed, **greedy)  # type: ignore[arg-type]
    tables, optimum = _after(training, _CONTROL_HANDS, progress), training.compiled.optimum()
    policy = Part(
        tr("Policy after {count:,} episodes", count=_CONTROL_HANDS), Snapshot(None, tables), True
    )
    pair = policy, Part(tr("Values"), policy.snapshot)
    return Findings(
        [part._replace(fixed=fixed) for fixed in (_WITH_ACE, _WITHOUT_ACE) for part in pair],
        {
            "action": _first_of(world, tables.best),
            "value": tables.values,
            "exact_action": _first_of(world, optimum.best),
            "exact_value": optimum.values,
        },
    )


def _after(training: Training, episodes: int, progress: Progress) -> Tables:
    """The tables after so many episodes in all."""
    while training.episodes < episodes:
        progress(training.episodes / episodes)
        training.advance(episodes=min(episodes // _PIECES, episodes - training.episodes))
    return training.tables


def _first_of(world: TableWorld, best: Mask) -> Array:
    """Each state's first best action: its amount, or else its name."""
    amounts = world.coordinates and world.coordinates.action_axis
    return np.asarray(np.take(amounts.values if amounts else world.actions, best.argmax(axis=1)))


METHODS: dict[str, Callable[[TableWorld, int, Progress], Findings]] = {
    "figure-4.2": _policy_iteration,
    "figure-4.3": _value_iteration,
    "figure-5.1": _prediction,
    "figure-5.2": _exploring_starts,
}
