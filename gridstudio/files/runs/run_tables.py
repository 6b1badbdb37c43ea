"""The tables of a run or of an exact solution, as CSV files."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.engine.approximation.linear import Linear
from gridstudio.files.csv_text import write_columns
from gridstudio.files.earlier_export import FLOWER_VALUES, WEIGHTS
from gridstudio.files.places import Places
from gridstudio.mdp.exact import Exact
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.fitting import Fitted
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Tables
from gridstudio.world.edits import World

_EPISODE_COLUMNS = ("episode", "steps", "return", "ended")
_ENDINGS = np.array(["terminal", "truncated"], object)
# Rows are written in blocks so short that other threads do not wait long for the GIL.
_BLOCK = 1 << 11

Reader = Callable[[Ints], Tables]


def write_run_tables(run: Run, folder: Path, progress: Progress) -> None:
    derived = views.policy_values(run, progress)
    for_tables = 3 * run.mdp.states / (3 * run.mdp.states + run.episodes)
    header = _EPISODE_COLUMNS if run.algorithm.moves else (*_EPISODE_COLUMNS, "change")
    first_part = _part(progress, 0, for_tables)
    write_tables(folder, run.compiled, lambda at: views.tables(run, at, derived), first_part)
    write_columns(folder / "episodes.csv", header, _episodes(run, _part(progress, for_tables, 1)))
    if isinstance(learner := run.learner, Linear):
        headings = [
            f"{learner.declared_tables[name].symbol} {action}".strip()
            for name in learner.heads()
            for action in (run.world.action_names if getattr(learner, name).ndim == 2 else [""])
        ]
        _write_weights(folder, headings, learner.weights)


def write_exact_tables(
    compiled: CompiledWorld, exact: Exact, folder: Path, progress: Progress
) -> None:
    write_tables(folder, compiled, lambda at: views.exact_tables(exact, at), progress)
    write_columns(folder / "episodes.csv", _EPISODE_COLUMNS, [])
    if isinstance(exact, Fitted):
        _write_weights(folder, ["V"], exact.fit.weights.T)


def _write_weights(folder: Path, headings: list[str], weights: Floats) -> None:
    """Write a row for each feature, numbered from 1, and a column for each row of `weights`."""
    numbers = np.arange(weights.shape[1]) + 1
    parts = (slice(begin, begin + _BLOCK) for begin in range(0, len(numbers), _BLOCK))
    blocks = ([numbers[part], *weights[:, part] + 0.0] for part in parts)
    write_columns(folder / WEIGHTS, ["feature", *headings], blocks)


def write_tables(folder: Path, compiled: CompiledWorld, read: Reader, progress: Progress) -> None:
    world, places = compiled.world, Places(compiled.world)

    def blocks(phase: int) -> Iterator[tuple[Ints, Tables]]:
        for begin in range(0, compiled.mdp.states, _BLOCK):
            progress((phase + begin / compiled.mdp.states) / 3)
            states = begin + np.flatnonzero(compiled.mdp.standable[begin : begin + _BLOCK])
            yield states, read(states)

    def write(
        name: str, phase: int, header: Iterable[str], cells: Callable[[Tables], Array]
    ) -> None:
        columns = (
            places.around(at, [*cells(tables), *places.coordinates.of(at)])
            for at, tables in blocks(phase)
        )
        header = places.header([*header, *places.coordinates.headings])
        write_columns(folder / name, header, columns, places.are_names)

    def values(tables: Tables) -> Array:
        return tables.values[None] + 0.0

    if not world.has_map:
        write("values.csv", 0, ["value"], values)
    elif world.space.layers == 1:
        write_columns(folder / "values.csv", (), _grid(world, read, _part(progress, 0, 1 / 3)))
    else:
        write_columns(folder / "values.csv", (), _grid(world, read, _part(progress, 0, 0)))
        write(FLOWER_VALUES, 0, ["value"], values)
    write("q.csv", 1, world.action_names, lambda tables: tables.q.T + 0.0)
    write("policy.csv", 2, ["actions"], lambda tables: _joined(tables.best, world.action_names))


def _grid(world: World, read: Reader, progress: Progress) -> Iterator[list[Array]]:
    size, cols = world.space.places, world.space.shape[1]
    step = max(4 * _BLOCK // cols, 1) * cols
    for begin in range(0, size, step):
        progress(begin / size)
        # Adding zero turns -0.0 into 0.0.
        values = read(np.arange(begin, min(begin + step, size))).values + 0.0
        yield list(values.reshape(-1, cols).T)


def _joined(best: Mask, names: tuple[str, ...]) -> Array:
    """One column of each state's best actions."""
    packed = np.packbits(best, axis=1)
    keys = packed[:, 0] if packed.shape[1] == 1 else packed.view(f"V{packed.shape[1]}")[:, 0]
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    texts = [" ".join(names[action] for action in np.flatnonzero(best[at])) for at in firsts]
    joined: Array = np.array(texts, object)[kinds][None]
    return joined


def _episodes(run: Run, progress: Progress) -> Iterator[list[Array]]:
    done = 0

    def report(share: float | None = None) -> None:
        progress(done / max(run.episodes, 1))

    for log in views.episode_log(run, report):
        for begin in range(0, len(log.steps), 2 * _BLOCK):
            report()
            steps, returns, cut = (column[begin : begin + 2 * _BLOCK] for column in log)
            numbers, done = np.arange(done, done + len(steps)) + 1, done + len(steps)
            if run.algorithm.moves:
                yield [numbers, steps, returns + 0.0, _ENDINGS[cut.astype(int)]]
            else:
                yield [numbers, steps, *np.full((2, len(steps)), np.nan), returns]


def _part(progress: Progress, begin: float, end: float) -> Progress:
    return lambda share: progress(None if share is None else begin + share * (end - begin))
