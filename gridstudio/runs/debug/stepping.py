"""Playing a run a tick at a time, to see each move and the update that belongs to it."""

from collections.abc import Iterator

from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.core.progress import Progress
from gridstudio.runs.run import FOREVER, Run, Until

_TICKS_PER_REPORT = 512


def follow(run: Run, until: Until, progress: Progress) -> Iterator[tuple[bool, int, float]]:
    """After each tick: whether it moved, the step whose entry it updated or -1, and that entry.

    Steps count from 0. An n-step or Monte Carlo learner updates a step's entry long after it.
    """
    memory = run.memory
    block, tables = memory.block, memory.tables
    by_action, looks_back = memory.has("q"), memory.has("past_states")
    # A backward pass leaves the cursor on the step that it learned from; any other, just past it.
    past = 0 if memory.has("later_gain") else 1
    waited = False
    for _ in _ticks(run, until, not looks_back, progress):
        moved, step = block.moved_at == block.ticks, -1
        if looks_back and block.updated_at == block.ticks:
            step = block.steps - block.episode_steps + block.cursor - past
            state, action = block.updated_state, block.updated_action
        elif not looks_back and (moved or waited) and not block.awaiting:
            step, state, action = block.steps - 1, block.state, block.action
        waited = block.awaiting
        if step < 0:
            yield moved, step, 0.0
        elif by_action and action != NO_ACTION:
            yield moved, step, tables["q"].item(state, action)
        else:
            yield moved, step, tables["values"].item(state)


def _ticks(run: Run, until: Until, skip_planning: bool, progress: Progress) -> Iterator[None]:
    """Unlike `Run.work`, this pauses before the events that follow a tick wipe its record."""
    block, advance = run.memory.block, run.advancer(progress)
    while not run.reached(until):
        progress(max(run.ticks / until.ticks, run.steps / until.steps))
        steps, done = (
            min(until.steps, run.make_scheduled_edits(progress)),
            run.config.events_done,
        )
        next_event = run.events[done].tick if done < len(run.events) else FOREVER
        end = min(until.ticks, next_event, run.ticks + _TICKS_PER_REPORT)
        while (ticks := block.ticks) < end:
            if skip_planning and block.busy:
                advance(end, block.steps, FOREVER)
            else:
                advance(ticks + 1, steps, FOREVER)
            if block.ticks == ticks:
                break
            yield
        if run.ticks >= next_event:
            run.expect(run.events, progress)
