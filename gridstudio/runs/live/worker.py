"""The background thread that learns, and takes orders between short pieces of work."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.kernel import glancing
from gridstudio.core.progress import Cancelled, cancellable
from gridstudio.core.watchdog import where_stuck
from gridstudio.runs.live.frames import Frame, Request
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.run import Run, Until

UNTHROTTLED = math.inf
# Up to this speed, an update that comes between two steps gets its own turn, so that it is seen.
ONE_BY_ONE = 10
# Making frames takes at most this share of the time of a learner that could use it all.
_FRAME_SHARE = 0.08
# Interpreted ticks hold the GIL, so the window gets it to itself half of the time.
_LEAST_REST, _MOST_REST = 0.008, 0.08


class _Order(NamedTuple):
    do: Callable[[], Any]
    future: Future[Any] | None
    needs_runs: bool
    writes: bool


class Worker:
    """Drives live runs. The window posts orders, sets `request`, takes `frames` and `errors`."""

    def __init__(self, live: LiveRuns) -> None:
        self.live = live
        self.request = Request()
        self.frames: deque[Frame] = deque(maxlen=1)  # a new one is made only when this is empty
        self.errors: deque[Exception] = deque()
        self.posted = 0
        self.stale = True  # whether anything has changed since the last frame
        self.rate = UNTHROTTLED
        # By run, for the algorithms that keep only a policy.
        self.policy_values: dict[int, Floats] = {}
        self._orders: SimpleQueue[_Order | None] = SimpleQueue()
        self._serial = self._published = self._wanted_from = self._learning_from = 0
        self._until: Until | None = None
        self._hit: tuple[str, Run | None, int] = ("", None, 0)  # the last breakpoint
        self._flat_out = self._closing = self._writing = self._publishing = False
        self._frame_due = self._rest_owed = 0.0
        self._credit, self._credited_at = 0.0, 0.0
        self._thread = threading.Thread(target=self._loop, name="gridstudio-worker")
        self._thread.start()

    @property
    def going(self) -> bool:
        return self._until is not None

    @property
    def frame_coming(self) -> bool:
        """Whether a frame is due, being made, or waiting to be taken."""
        return self.stale or self._publishing or bool(self.frames)

    @property
    def flat_out(self) -> bool:
        return self._flat_out or self.rate == UNTHROTTLED

    def post(
        self,
        do: Callable[[], Any],
        future: Future[Any] | None = None,
        needs_runs: bool = True,
        writes: bool = False,
    ) -> None:
        """Have `do` called on the worker. One that `writes` a file is never interrupted.

        Orders that need no runs are quick. They let edits pile up into one, and are obeyed even
        at and after closing, so that the runs end as the window last showed them.
        """
        self.posted += 1
        self._orders.put(_Order(do, future, needs_runs, writes))
        if not self._thread.is_alive():
            self._drain()

    def interrupt(self) -> None:
        """Make `progress` raise in all that comes before the last order posted."""
        self._wanted_from = self.posted

    def break_off(self) -> None:
        """End any wait within learning, as for exact values, ahead of the last order posted."""
        self._learning_from = self.posted

    def refresh(self) -> None:
        """Have a new frame made, though nothing was learned."""
        self.stale = True
        self._orders.put(None)

    def close(self) -> None:
        self._closing = True
        self._orders.put(None)
        self._thread.join()

    def go(self, until: Until | None, flat_out: bool = False) -> None:
        """Run until these totals, or with None, pause. Call it on the worker's thread."""
        self._until, self._flat_out = until, flat_out
        self._credit, self._credited_at = 1.0, time.perf_counter()
        self._frame_due = 0.0
        if until and self._published == self._serial - 1:
            self._published += 1  # the last frame will do until the first steps are made

    def progress(self, share: float | None) -> None:
        if self._closing or (self._serial < self._wanted_from and not self._writing):
            raise Cancelled

    def _progress_of_learning(self, share: float | None) -> None:
        self.progress(share)
        if self._serial < self._learning_from:
            raise Cancelled

    def _loop(self) -> None:
        wait: float | None = 0
        while not self._closing:
            try:
                self._take_orders(wait)
                self.live.catch_up(self.progress)
                with cancellable(self.progress):
                    # Before the work too, which may have to wait for a kernel to compile.
                    if self._serial != self._published:
                        self._publish()
                    began = time.perf_counter()
                    wait = self._work()
                    self._publish()
                wait = self._rest_after(time.perf_counter() - began) if wait == 0 else wait
                wait = 0.004 if wait is None and self.stale else wait
            except Cancelled as stop:
                if place := where_stuck(stop):
                    self.errors.append(InputError(place))
                    self._until, self.stale = None, True
                wait = 0
            except Exception as error:
                self.errors.append(error)
                if not isinstance(error, InputError):
                    self.live.fail(error)
                self._until, self.stale, wait = None, True, 0.05
        self._drain()

    def _drain(self) -> None:
        while not self._orders.empty():
            if (order := self._orders.get()) and not order.needs_runs:
                try:
                    self._obey(order)
                except Exception as error:
                    self.errors.append(error)
            elif order and order.future:
                order.future.set_exception(Cancelled())

    def _take_orders(self, wait: float | None) -> None:
        with suppress(Empty):
            while not self._closing:
                order, wait = self._orders.get(wait != 0, wait), 0
                if order:
                    self._obey(order)

    def _obey(self, order: _Order) -> None:
        self._serial, self.stale = self._serial + 1, True
        self._writing = order.writes
        try:
            if order.needs_runs:
                self.live.catch_up(self.progress)
            result = order.do()
        except Exception as error:
            if order.future is None:
                raise
            order.future.set_exception(error)
        else:
            if order.future:
                order.future.set_result(result)
        finally:
            self._writing = False

    def _work(self) -> float | None:
        """Learn a little. Returns how long to wait for an order next; None is for ever."""
        live, goal = self.live, self._until
        if goal is None:
            return None
        if live.problem or live.reached(goal):
            self._until, self.stale = None, True
            return None
        until, rate = goal, UNTHROTTLED if self._flat_out else self.rate
        if rate < UNTHROTTLED:
            now = time.perf_counter()
            earned = self._credit + (now - self._credited_at) * rate
            self._credit, self._credited_at = min(earned, 1 + rate / 20), now
            if self._credit < 1:
                return min(max((1 - self._credit) / rate, 0.004), 0.05)
            count = int(self._credit)
            by_steps = Until(steps=self._position(rate) + count)
            until = Until(*map(min, goal, by_steps if rate > ONE_BY_ONE else live.ahead(count)))
        before, self.stale = self._position(rate), True
        with cancellable(self._progress_of_learning):
            reason = live.work(until, self._progress_of_learning)
        if reason:
            self._until, self._hit = None, (reason, live.main.run, live.main.run.ticks)
        self._credit = max(self._credit - (self._position(rate) - before), 0)
        return 0.004 if rate < UNTHROTTLED and self._credit < 1 and not live.reached(goal) else 0

    def _rest_after(self, seconds: float) -> float:
        """Return how long to leave the GIL to the window, after learning and a frame."""
        if not (self._until and self.live.awaits_kernel) or self.live.reached(self._until):
            return 0
        owed = self._rest_owed + seconds
        self._rest_owed = owed if owed < _LEAST_REST else 0
        return min(owed - self._rest_owed, _MOST_REST)

    def _position(self, rate: float) -> int:
        """Return the total that this speed counts."""
        return self.live.racers.steps if rate > ONE_BY_ONE else self.live.position

    def _publish(self) -> None:
        began = time.perf_counter()
        if not self.stale or self.frames or (self._until and began < self._frame_due):
            return
        self._publishing, self.stale, self._published = True, False, self._serial
        try:
            self.frames.append(self._frame())
        finally:
            self._publishing = False
        share = _FRAME_SHARE if self.flat_out and not self.live.awaits_kernel else 0.5
        self._frame_due = began + (time.perf_counter() - began) / share

    @glancing()
    def _frame(self) -> Frame:
        live = self.live
        frame = Frame(self._serial, problem=live.problem, failed=live.failed, running=self.going)
        if live.histories and not live.failed:
            main = live.histories[0].run
            frame = replace(
                frame,
                runs=live.frames(self.request, self.policy_values, self.going),
                reason=self._hit[0] if self._hit[1:] == (main, main.ticks) else "",
                furthest=live.histories[0].furthest,
                changes=tuple(event.step for event in main.events[-200:]),
                courses=tuple(history.course for history in live.histories),
                drawing=live.rewound_drawing,
            )
        return frame
