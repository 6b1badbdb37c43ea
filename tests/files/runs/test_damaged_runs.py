"""Whatever a saved run holds, with good checksums, it is refused or it runs and shows safely."""

import os
import zipfile
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.engine.validation import checked_numbers, validate
from gridstudio.files.runs.run_file import open_run, save_run
from gridstudio.runs import views
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Checkpoint, Run
from tests.algorithms.samples import accepted, grid, meadow, random_change, random_table, table

# Only this method can end a kernel that loops for ever.
pytestmark = pytest.mark.timeout(600, method="thread")
# Each round damages every number and table in one way, chosen at random.
ROUNDS = int(os.environ.get("GRIDSTUDIO_DAMAGE", "1"))


def uneven_table():
    """Its last state lacks its last action, whose outcomes would lie past the end of the MDP."""
    return table(
        ("a", "x", "end", 0.1, 1),
        ("a", "x", "b", 0.9, -1),
        ("b", "y", "a", 1, -1),
        ("b", "x", "c", 1, -1),
        ("c", "x", "b", 0.5, -2),
        ("c", "x", "c", 0.5, 0),
        starts=("a",),
    )


def wrong_numbers(value, rng):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [np.nan, np.inf, -np.inf, -3.0]
    return [0, -1, value - 1, value + 1, int(rng.integers(50)), 2**31, 2**61]


def wrong_tables(rows, rng):
    """All zeros, all alike, shuffled, and with one entry changed."""
    flat = rows.ravel()
    yield from (np.zeros_like(rows), np.full_like(rows, flat.max()))
    yield rng.permutation(flat).reshape(rows.shape)
    odd = [np.nan, np.inf, -np.inf] if rows.dtype.kind == "f" else [-1, 1, flat.max() + 1]
    for value in (*odd, 0, rng.choice(flat), rng.choice(flat)):
        changed = rows.copy()
        changed.flat[rng.integers(flat.size)] = np.array(value).astype(rows.dtype)
        yield changed


def damaged(run, rng):
    """Each number and each table in turn, with its name."""
    numbers, tables = run.learner.save()
    for name, value in numbers.items():
        yield from ((name, numbers | {name: wrong}, tables) for wrong in wrong_numbers(value, rng))
    for name, declared in run.learner.declared_tables.items():
        rows = run.learner.tables[name][: numbers[declared.used] if declared.used else None]
        for wrong in wrong_tables(rows, rng) if rows.size and not declared.given else ():
            yield name, numbers, tables | {name: wrong}


def opens(run, numbers, tables):
    """As `open_run` does it, without the slow zip archive."""
    try:
        run.restore(Checkpoint(run.config, checked_numbers(run.algorithm.state, numbers), {}))
        for name, rows in tables.items():
            shared = min(len(rows), len(run.learner.tables[name]))
            run.learner.tables[name][:shared] = rows[:shared]
        validate(run.learner, run.mdp)
    except InputError:
        return False
    return True


def use(run):
    for _ in range(2):
        views.snapshot(run, None)
        explain(run)
        until = run.after(ticks=5000, steps=40)
        with suppress(InputError):
            run.run_until(until)
        assert run.ticks < until.ticks or run.ticks >= 2**61, "it makes no more steps"


@pytest.mark.parametrize("name", ALGORITHMS)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_any_number_or_table_may_be_damaged(name):
    rng, outcomes = np.random.default_rng(0), set()
    parameters = accepted(name, step_cap=25, simulations=8, planning_steps=3, epsilon=0.5)
    worlds = [grid("S..", "#.G", slip=0.3, gamma=0.9), uneven_table()]
    for seed, world in enumerate(ROUNDS * worlds[: 1 if name == "shortest-path" else 2]):
        source, victim = Run(world, name, parameters, seed), Run(world, name, parameters)
        source.advance(ticks=int(rng.integers(2, 120) if source.algorithm.moves else 2 + seed))
        assert opens(victim, *source.learner.save())
        for culprit, ways in groupby(damaged(source, rng), itemgetter(0)):
            _, numbers, tables = max(ways, key=lambda _: rng.random())
            outcomes.add(opened := opens(victim, numbers, tables))
            try:
                if opened:
                    use(victim)
            except Exception as error:
                error.add_note(f"{culprit} was {tables.get(culprit, numbers.get(culprit))}")
                raise
    assert outcomes == {True, False}


def test_a_zeroed_model_is_refused(tmp_path):
    save_run(gridstudio.train("dyna-maze", "prioritized-sweeping", steps=300).run, tmp_path / "a")
    with zipfile.ZipFile(tmp_path / "a") as good, zipfile.ZipFile(tmp_path / "b", "w") as bad:
        for name in good.namelist():
            data = good.read(name)
            bad.writestr(name, bytes(len(data)) if name == "tables/model_next" else data)
    with pytest.raises(InputError, match=r"damaged.*model_next"):
        open_run(tmp_path / "b")


def test_a_ring_of_predecessors_is_refused():
    run = gridstudio.train("dyna-maze", "prioritized-sweeping", steps=300).run
    learner = run.learner
    state = np.flatnonzero(learner.first_into)[0]
    pair = learner.first_into[state] - 1
    learner.first_into[state], learner.next_into[pair] = learner.next_into[pair], pair + 1
    with pytest.raises(InputError, match="next_into"):
        validate(run.learner, run.mdp)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_run_that_is_only_eventful_is_never_called_damaged(name):
    for seed in range(2 * ROUNDS):
        rng = np.random.default_rng(seed)
        run = Run(random_table(seed) if seed % 2 and name != "shortest-path" else meadow(), name)
        for _ in range(15):
            with suppress(InputError):
                run.change(random_change(run, rng))
            for ticks in (0, 1, int(rng.integers(40))):
                run.run_until(run.after(ticks))
                checked_numbers(run.algorithm.state, run.learner.save()[0])
                validate(run.learner, run.mdp)
