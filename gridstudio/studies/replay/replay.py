"""Feeding a log of steps to a learner, and finding the first update that the log has wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.explanation import explain, numbers, symbols
from gridstudio.runs.debug.steering import check_steerable
from gridstudio.runs.debug.stepping import follow
from gridstudio.runs.events import Dictate
from gridstudio.runs.run import Run, Until
from gridstudio.studies.replay.logged_moves import StepLog, to_script
from gridstudio.studies.replay.logged_updates import DRIFT, last_update
from gridstudio.studies.replay.update_mistakes import Diagnosis, diagnose, implied_by


@dataclass(frozen=True)
class Difference:
    """The first update whose result is not the log's `value`. All text is translated."""

    line: int  # of the file
    step: int  # from 1
    tick: int  # seek to this, to see the update
    entry: str
    ours: float
    theirs: float
    our_calculation: str
    their_calculation: str  # the target, or the rate, that their number implies
    slips: tuple[str, ...]  # the mistakes that give the whole log, if it singles them out
    kinds: tuple[str, ...]  # their names, for programs
    evidence: str  # what the rest of the log shows

    def as_text(self) -> str:
        headline = tr(
            "Line {line} (step {step:,}) is the first to go wrong: {entry} should be {ours}, and "
            "the log has {theirs}.",
            line=self.line,
            step=self.step,
            entry=self.entry,
            ours=number(self.ours, 9),
            theirs=number(self.theirs, 9),
        )
        calculations = self.our_calculation, self.their_calculation
        return "\n".join(filter(None, [headline, *calculations, *self.slips, self.evidence]))

    def __str__(self) -> str:
        return self.as_text()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Show it in words in a notebook."""
        printer.text(self.as_text())


def begin_replay(
    compiled: CompiledWorld,
    log: StepLog,
    algorithm: str | Algorithm,
    parameters: Mapping[str, Any] | None = None,
    seed: int = 0,
    policy_table: Floats | None = None,
    progress: Progress = no_progress,
) -> Run:
    """A run at its beginning, whose first `len(log)` steps will be the log's."""
    run = Run(compiled, algorithm, parameters, seed, policy_table, progress)
    check_steerable(run)
    ends = np.flatnonzero(np.append(log.cut[:-1], True))
    lengths = np.diff(ends, prepend=-1)
    if lengths.max() > run.agent.cap:
        if run.parameters["step_cap"]:
            problem = tr("The episode is longer than the step cap of {cap:,}.", cap=run.agent.cap)
            raise log.error(int(ends[np.argmax(lengths > run.agent.cap)]), problem)
        roomy = {**run.parameters, "step_cap": int(lengths.max()) + 1}
        run = Run(compiled, algorithm, roomy, seed, policy_table, progress)
    # Moves hold only for the world as it is, so they are dictated anew after a scheduled edit.
    while True:
        steps = range(run.steps, min(run.make_scheduled_edits(progress), len(log)))
        standing = None if run.agent.over else run.agent.next_state
        script = to_script(log, steps, run.compiled, standing, progress)
        rewards = None if run.mdp.reward_sd is None else log.rewards[steps.start : steps.stop]
        if steps.stop == len(log):
            run.change(Dictate(script, steered=False, rewards=rewards), progress)
            return run.again(progress) if run.ticks else run
        # Sarsa's last update before the edit needs the action that follows it.
        following = [-1, log.actions[steps.stop], -1, 0]
        run.change(
            Dictate(np.vstack([script, following]), steered=False, rewards=rewards), progress
        )
        run.advance(len(steps), progress=progress)


def play_replay(run: Run, log: StepLog, progress: Progress = no_progress) -> Difference | None:
    """Play a run from `begin_replay` to the log's end. None if no `value` in it is wrong."""
    until, difference = Until(steps=len(log)), None
    if log.values_given:
        difference = _first_difference(run, log, until, progress)
    run.run_until(until, progress)
    run.raise_if_failed()
    return difference


def replay_notes(run: Run, log: StepLog) -> list[str]:
    """Return notes on what the log left open, for a run that has been played."""
    notes = list(log.notes)
    if not run.agent.over:
        notes.append(tr("The log stops in the middle of an episode."))
    if _next_action_was_drawn(run, log):
        notes.append(tr("The log does not say which action came last, so the learner chose it."))
    if run.learner.draws_as_it_learns:
        notes.append(
            tr(
                "{algorithm} draws numbers or breaks ties of its own as it learns, so other code "
                "can be right and still differ.",
                algorithm=tr(run.algorithm.title),
            )
        )
    return notes


def _first_difference(
    run: Run, log: StepLog, until: Until, progress: Progress
) -> Difference | None:
    for _, step, ours in follow(run, until, progress):
        # A missing value is NaN, which is never too far off.
        if step >= 0 and abs(log.values.item(step) - ours) > log.value_slacks.item(step):
            update = last_update(run, ours)
            read = (update.old, update.reward, update.bootstrap) if update else (run.learner.old,)
            size = max(abs(ours), *map(abs, read))
            slack = log.value_slacks.item(step) + DRIFT * size
            unknown = run.steps == len(log) and _next_action_was_drawn(run, log)
            if abs(log.values[step] - ours) > slack and not unknown:
                return _difference(run, log, step, ours, progress)
    return None


def _next_action_was_drawn(run: Run, log: StepLog) -> bool:
    learner = run.agent
    return learner.next_action != NO_ACTION and (learner.truncated or run.steps == len(log))


def _difference(run: Run, log: StepLog, step: int, ours: float, progress: Progress) -> Difference:
    theirs, world = float(log.values[step]), run.world
    place = world.state_label(int(log.places[step]))
    action = world.action_label(int(log.actions[step]))
    update = last_update(run, ours)
    if _next_action_was_drawn(run, log):
        unsaid = tr("The log does not say which action was to follow this cut episode.")
        diagnosis = Diagnosis(evidence=unsaid)
    else:
        diagnosis = diagnose(run, log, progress)
    lines = explain(run).lines
    return Difference(
        line=int(log.lines[step]),
        step=step + 1,
        tick=run.ticks,
        entry=f"Q({place}, {action})" if run.learner.by_action else f"V({place})",
        ours=ours,
        theirs=theirs,
        our_calculation="\n".join(f"{symbols(line)} = {numbers(line)}" for line in lines),
        their_calculation=implied_by(update, theirs) if update and update.rate else "",
        slips=diagnosis.mistakes,
        kinds=diagnosis.kinds,
        evidence=diagnosis.evidence,
    )
