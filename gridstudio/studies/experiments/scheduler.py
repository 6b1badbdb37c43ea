"""Sharing the runs out among workers. No run's numbers depend on who plays it, or with which."""

import heapq
import math
import os
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial

import numpy as np

from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Cancelled, Progress, no_progress
from gridstudio.core.text import later
from gridstudio.core.watchdog import where_stuck
from gridstudio.engine.algorithm import Family
from gridstudio.studies.experiments.cluster import lost_on_the_way, watching_cluster
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.record import Detail, Sampling
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.seed_runner import Batch, Played, SeedRunners

WORKERS = Parameter(
    "workers", later("Workers"), later("How many runs go on at once."), 1, low=1, high=100_000
)
# What a batch should take, at most and at least. Sending one to another process costs more.
_THREAD_SECONDS, _PROCESS_SECONDS = (0.05, 0.002), (0.5, 0.05)
_MOST_BATCH_BYTES = 2**21
_UNKNOWN_WORKERS = 32
_FEW_PULLS = 5000
_REPORT_SECONDS = 0.015


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _useful_threads(plan: Plan) -> int:
    """Return one a core; or one in all, if they would only fight for the GIL.

    They would in short runs on bandits that are drawn anew, which are nearly all Python.
    """
    is_brief = all(
        each.length <= _FEW_PULLS and each.algorithm.family is Family.BANDIT
        for each in plan.variants
    )
    return 1 if plan.redraw and is_brief else cores()


def schedule_runs(
    results: Results,
    detail: Detail,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
    on_batch: Callable[[Batch], None] = lambda batch: None,
) -> None:
    """Play the runs that `results` lacks in this detail, and tell `on_batch` as they arrive.

    If it is cancelled, `results` keeps those that have arrived.
    """
    if workers is None:
        workers = _useful_threads(results.plan) if executor is None else _UNKNOWN_WORKERS
    workers = WORKERS.parse_int(workers)
    plan = results.plan
    if any(algorithm.is_agent for algorithm in plan.algorithms) and not plan.assessor:
        # A user's agent is slow and might not play the same way twice, so once must do.
        detail = Detail.ERRORS
    with ExitStack() as stack:
        if executor is None:
            executor = stack.enter_context(ThreadPoolExecutor(workers, "gridstudio-experiment"))
        progress = stack.enter_context(watching_cluster(executor, progress))
        _Scheduler(results, detail, executor, workers).finish(progress, on_batch)


class _SentPlan:
    """A plan to be pickled for another process, which builds the MDP itself, and only once."""

    latest: tuple[bytes, SeedRunners] | None = None

    def __init__(self, plan: Plan) -> None:
        self._token = os.urandom(16)
        self._make = plan.portable()

    def play(self, batch: Batch, sampling: Sampling, detail: Detail) -> Played:
        latest = _SentPlan.latest
        if latest is None or latest[0] != self._token:
            latest = _SentPlan.latest = self._token, SeedRunners(self._make())
        return latest[1].play(batch, sampling, detail)


class _Scheduler:
    def __init__(self, results: Results, detail: Detail, executor: Executor, workers: int) -> None:
        self._results, self._detail, self._executor = results, detail, executor
        self._workers, self._cancelled = workers, False
        threads = isinstance(executor, ThreadPoolExecutor)
        self._runners = SeedRunners(results.plan) if threads else _SentPlan(results.plan)
        self._longest, self._shortest = _THREAD_SECONDS if threads else _PROCESS_SECONDS
        self._waiting = [np.flatnonzero(records["detail"] < detail) for records in results.records]
        self._left = sum(map(len, self._waiting))
        self._done = results.plan.runs - self._left
        # The variant that is furthest behind goes next, so that all curves fill in together.
        self._turns = [(0.0, index) for index, runs in enumerate(self._waiting) if len(runs)]
        self._run_seconds: dict[int, float] = {}
        self._flying: dict[Future[Played], Batch] = {}
        self._shares: dict[Batch, float] = {}  # of the long runs under way

    def finish(self, progress: Progress, on_batch: Callable[[Batch], None]) -> None:
        try:
            while self._turns or self._flying:
                while self._turns and len(self._flying) < 2 * self._workers:
                    self._send(self._next_batch())
                for future in wait(self._flying, _REPORT_SECONDS, FIRST_COMPLETED).done:
                    batch = self._flying.pop(future)
                    if lost_on_the_way(future.exception()):
                        self._send(batch)
                    else:
                        self._receive(batch, future.result())
                        on_batch(batch)
                under_way = sum(self._shares.get(batch, 0) for batch in self._flying.values())
                progress((self._done + under_way) / self._results.plan.runs)
        except (Cancelled, KeyboardInterrupt) as stop:
            self._cancelled = True
            if place := self._where_stuck():
                stop.add_note(place)
            raise
        finally:
            self._cancelled = True
            for future in self._flying:
                future.cancel()

    def _where_stuck(self) -> str:
        """Wait for our own threads to stop, and say where one of them was in a user's code."""
        if not isinstance(self._runners, SeedRunners):
            return ""
        begun = [future for future in self._flying if not future.cancel()]
        errors = filter(None, (future.exception() for future in begun))
        return next(filter(None, map(where_stuck, errors)), "")

    def _next_batch(self) -> Batch:
        _, index = heapq.heappop(self._turns)
        waiting = self._waiting[index]
        runs = waiting[: self._batch_size(index)]
        size = int(np.count_nonzero(runs - runs[0] == np.arange(len(runs))))
        self._waiting[index], self._left = waiting[size:], self._left - size
        if size < len(waiting):
            share = 1 - (len(waiting) - size) / self._results.plan.variants[index].runs
            heapq.heappush(self._turns, (share, index))
        return Batch(index, int(runs[0]), size)

    def _batch_size(self, index: int) -> int:
        if index not in self._run_seconds:
            return 1
        seconds = max(self._run_seconds[index], 1e-6)
        # Batches shrink toward the end, so that the workers finish together.
        fair = max(self._left / (2 * self._workers), self._shortest / seconds)
        fitting = _MOST_BATCH_BYTES / self._results.records[index].itemsize
        return math.ceil(min(fair, fitting, self._longest / seconds))

    def _send(self, batch: Batch) -> None:
        sampling = self._results.samplings[batch.variant]
        work = partial(self._runners.play, batch, sampling, self._detail)
        if isinstance(self._runners, SeedRunners):
            work = partial(work, progress=partial(self._report, batch))
        self._flying[self._executor.submit(work)] = batch

    def _report(self, batch: Batch, share: float | None) -> None:
        if self._cancelled:
            raise Cancelled
        if share is not None and batch.size == 1:
            self._shares[batch] = share

    def _receive(self, batch: Batch, played: Played) -> None:
        self._results.store(batch.variant, batch.first, played.records)
        self._results.add_rule_notes(batch.variant, played.notes)
        self._run_seconds[batch.variant] = played.seconds
        self._shares.pop(batch, None)
        self._done += batch.size
