"""Launching an experiment: taking up the runs of a stopped attempt, and playing the rest."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Protocol

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress, no_progress
from gridstudio.studies.experiments.race import seconds_a_tick
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.scheduler import schedule_runs
from gridstudio.studies.experiments.seed_runner import Batch, SeedRunners


class RunStore(Protocol):
    """Where finished runs outlast the process."""

    def read(self) -> Iterator[tuple[Batch, Array]]: ...
    def add(self, batch: Batch) -> None: ...
    def clear(self) -> None: ...
    def write_if_due(self) -> None: ...
    def flush(self) -> None: ...


def launch(
    results: Results,
    detail: Detail,
    store: RunStore,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> None:
    """Fill `results` to this detail. The runs that are played go into `store` too."""

    def report(share: float | None) -> None:
        store.write_if_due()
        progress(share)

    _take_up(results, store, progress)
    schedule_runs(results, detail, executor, workers, report, store.add)
    store.flush()
    if results.plan.measuring.racing:
        _time(results, lambda _: progress(None))


def _time(results: Results, progress: Progress) -> None:
    """Time each variant of a race that has not been timed, one after the other."""
    for index in np.flatnonzero(np.isnan(results.tick_seconds)).tolist():
        records = results.records[index]
        results.tick_seconds[index] = seconds_a_tick(results.plan, index, records, progress)


def _take_up(results: Results, store: RunStore, progress: Progress) -> None:
    """Copy the stored runs into `results`, but for those of a user's code that has changed."""
    before = results.count()
    trusted: dict[int, bool] = {}
    for (variant, first, size), records in store.read():
        progress(None)
        held = results.records[variant][first : first + size]
        new = np.flatnonzero(records["detail"] > held["detail"])
        if len(new) and variant not in trusted:
            run = Batch(variant, first + int(new[0]), 1)
            trusted[variant] = _repeats(results, run, records[new[:1]], progress)
        if trusted.get(variant):
            held[new] = records[new]
    if not all(trusted.values()):
        store.clear()
        for variant, records in enumerate(results.records):
            store.add(Batch(variant, 0, len(records)))
    results.resumed += results.count() - before


def _repeats(results: Results, run: Batch, record: Array, progress: Progress) -> bool:
    """Whether a stored run comes out the same now. A user's code may depend on anything."""
    if not results.plan.variants[run.variant].algorithm.is_users:
        return True
    sampling, detail = results.samplings[run.variant], Detail(record["detail"][0])
    again = SeedRunners(results.plan).play(run, sampling, detail, lambda _: progress(None))
    results.add_rule_notes(run.variant, again.notes)
    return again.records.tobytes() == record.tobytes()
