"""Showing breakpoints what an update did to the states that they watch. It may move any of them."""

from collections.abc import Callable
from typing import Any

from gridstudio.core.arrays import Floats
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.equation import generated
from gridstudio.engine.parts.watching import notice_write
from gridstudio.engine.state import rarely, widen

Tick = Callable[[Any], None]


def noticing(tick: Tick, state: type[Approximating]) -> Tick:
    """Return the tick, with the watched states' estimates read before it and after it."""
    watched = [name for name, declared in state.declared_tables.items() if declared.watched]
    lookers = {f"look_{slot}": _looker(state, name, slot) for slot, name in enumerate(watched)}
    calls = "; ".join(f"{name}(learner, is_after)" for name in lookers)
    look = generated("learner, is_after", calls, **lookers)

    def noticing_tick(learner: Approximating) -> None:
        if learner.watching and rarely(learner.watched_count):
            look(learner, False)
        tick(learner)
        if learner.watching and rarely(learner.watched_count):
            look(learner, True)

    vars(noticing_tick)["__wrapped__"] = tick  # whose module holds the code to show
    return noticing_tick


def _looker(state: type[Approximating], name: str, slot: int) -> Any:
    read, heads = state.kernels.read, state.heads()
    parts = tuple(map(heads.index, [name] if name in heads else state.averaged))
    cached = generated("learner, state", f"return {state.row_code(name)}")

    def fill(learner: Approximating, at: int, row: Floats) -> None:
        """Read into spare rows: the cache keeps what the update read, to explain it."""
        stop, part = learner.stop, learner.spare_rows[0, : len(row)]
        for column in range(len(row)):
            row[column], part[column] = 0.0, cached(learner, at)[column]  # or is missing
        for head in parts:
            read(learner, head, at, part)
            for column in range(len(row)):
                row[column] += part[column] / len(parts)
        learner.stop = stop  # looking must not end a run

    def look(learner: Approximating, is_after: bool) -> None:
        for place in range(learner.watched_count):
            at = widen(learner.watched_states[place])
            columns = len(cached(learner, at))
            before, now = (
                learner.watched_rows[place, slot, :columns],
                learner.spare_rows[1, :columns],
            )
            fill(learner, at, now)
            for column in range(columns):
                if is_after:
                    notice_write(learner, before, at, column, now[column])
                before[column] = now[column]

    return look
