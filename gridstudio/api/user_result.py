"""A result that is made of a user's own table and episodes."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from gridstudio.api.results import Result
from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.overwriting import Outputs, OverwriteError
from gridstudio.files.safe import PathLike, atomic_folder
from gridstudio.mdp.policies import lookahead
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import greedy_actions
from gridstudio.runs.snapshot import Tables

_FILES = ("values.csv", "q.csv", "policy.csv", "run.toml")


class UserResult(Result):
    """What a user's program has learned, read as a run's result is.

    `entries` is its V or Q table by state, and `visits` its counts as (states, actions).
    """

    def __init__(
        self,
        compiled: CompiledWorld,
        entries: Floats,
        *,
        visits: Ints | None = None,
        returns: Iterable[float] = (),
        lengths: Iterable[int] = (),
        steps: int | None = None,
        notes: Iterable[str] = (),
        progress: Progress = no_progress,
    ) -> None:
        super().__init__(notes, progress)
        self._compiled, self.entries = compiled, np.array(entries, float)
        self._counts = None if visits is None else np.array(visits, np.int64)
        self._returns, self._lengths = np.fromiter(returns, float), np.fromiter(lengths, np.int64)
        self.episodes = len(self.returns)
        counted = self.lengths if self._counts is None else self._counts
        self.steps = int(counted.sum()) if steps is None else steps

    @property
    def compiled(self) -> CompiledWorld:
        return self._compiled

    @cached_property
    def tables(self) -> Tables:
        mdp, entries = self.compiled.mdp, self.entries
        idle = np.where(mdp.standable, 0.0, np.nan)
        if entries.ndim == 2:
            q = np.where(mdp.allowed, entries, np.nan)
            values = np.where(mdp.playing, np.fmax.reduce(q, axis=1), idle)
        else:
            values = np.where(mdp.playing, entries, idle)
            q = lookahead(mdp, values)
        q = np.where(mdp.playing[:, None], q, idle[:, None])
        visits = None if self._counts is None else self._counts.sum(axis=1)
        return Tables(values, q, mdp.playing, visits, ties=greedy_actions(mdp, entries))

    @property
    def returns(self) -> Floats:
        return self._returns.copy()

    @property
    def lengths(self) -> Ints:
        return self._lengths.copy()

    @property
    def own_table(self) -> Floats:
        return self.entries

    @property
    def converged(self) -> bool:
        found, best = self.start_value, self.optimal_value
        return found is not None and best is not None and abs(found - best) <= 1e-6

    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        """Write the three tables. No run.toml could make them again, so there is none."""
        from gridstudio.files.runs.run_tables import write_tables

        paths = [Path(folder, name) for name in _FILES]
        if not outputs.overwrite and (held := [path for path in paths if os.path.lexists(path)]):
            raise OverwriteError(tr("{path} already exists.", path=held[0]), held)
        whole = self.tables

        def read(states: Ints) -> Tables:
            values, q, playing = whole.values[states], whole.q[states], whole.playing[states]
            return Tables(values, q, playing, ties=whole.best[states])

        stale = [name for name in ("run.toml", "episodes.csv") if paths[-1].is_file()]
        with atomic_folder(folder, stale) as drafts:
            write_tables(drafts, self.compiled, read, self._progress)

    def picture_source(self) -> tuple[CompiledWorld, Tables]:
        return self.compiled, self.tables

    def _remarks(self) -> list[str]:
        return []

    def __repr__(self) -> str:
        return f"<UserResult: episodes={self.episodes}, steps={self.steps}>"
