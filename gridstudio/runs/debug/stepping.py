"""Playing a run a tick at a time, to see each move and the update that belongs to it."""

from collections.abc import Iterator

from gridstudio.core.progress import Progress
from gridstudio.engine.parts.episode import LookingBack
from gridstudio.runs.run import FOREVER, Run, Until

_TICKS_PER_REPORT = 512


def follow(run: Run, until: Until, progress: Progress) -> Iterator[tuple[bool, int, float]]:
    """Play tick by tick, yielding whether it moved, the step updated or -1, and its entry.

    Steps count from 0. An n-step or Monte Carlo learner updates a step's entry long after it.
    """
    agent, waited = run.agent, False
    looks_back = isinstance(agent, LookingBack)
    for _ in _ticks(run, until, not looks_back, progress):
        moved, step = agent.moved_at == agent.ticks, -1
        if isinstance(agent, LookingBack):
            if agent.updated_at == agent.ticks:
                step = agent.steps - agent.episode_steps + agent.updated_step
                state, action = agent.updated_state, agent.updated_action
        elif (moved or waited) and not agent.awaiting:
            step, state, action = agent.steps - 1, agent.state, agent.action
        waited = agent.awaiting
        if step < 0:
            yield moved, step, 0.0
        else:
            yield moved, step, agent.estimate_of(state, action)


def _ticks(run: Run, until: Until, skip_planning: bool, progress: Progress) -> Iterator[None]:
    """Yield after each tick, before the events that follow it can wipe its record."""
    learner, advance = run.learner, run.driver.advance
    while not run.reached(until):
        progress(max(run.ticks / until.ticks, run.steps / until.steps))
        limits = run.limits(until, progress)
        end = min(limits.ticks, run.ticks + _TICKS_PER_REPORT)
        while (ticks := learner.ticks) < end:
            if skip_planning and learner.busy:
                advance(end, learner.steps, FOREVER, progress)
            else:
                advance(ticks + 1, limits.steps, FOREVER, progress)
            if learner.ticks == ticks:
                break
            yield
        if run.ticks >= limits.ticks:
            run.expect(run.events, progress)
