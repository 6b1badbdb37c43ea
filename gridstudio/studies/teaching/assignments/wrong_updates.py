"""What an update comes to with a slip in its arithmetic, from the catalogue that `replay` uses."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.stepping import follow
from gridstudio.runs.run import Run
from gridstudio.studies.replay.formula_mistakes import FORMULAS, NEXT_ACTIONS, TARGETS, Entries
from gridstudio.studies.replay.logged_updates import LoggedUpdates, last_update
from gridstudio.studies.replay.mistake_parts import bootstrapping, moved, target
from gridstudio.studies.teaching.assignments.records import Verdict
from gridstudio.studies.teaching.lesson import Quantity
from gridstudio.studies.teaching.puzzle import coming_updates
from gridstudio.studies.teaching.quantities import run_of

_ON_PAPER: Entries = (
    (
        "no-discount",
        later("The discount is left out of the target."),
        lambda u: moved(u, u.reward + u.bootstrap),
    ),
    ("target-only", later("This is the target. The entry moves only α of the way to it."), target),
    ("old-value", later("This is the entry before the update."), lambda u: u.old),
    (
        "no-next-value",
        later("The next state's value is left out of the target."),
        lambda u: moved(u, u.reward),
    ),
    (
        "error-only",
        later("This is the error. The entry moves by α times that."),
        lambda u: target(u) - u.old,
    ),
)
# The rest of the catalogue's slips are made in programs, and not with a pencil.
_NEXT_ACTIONS = ("best-action", "taken-action", "mean-action", "worst-action", "same-action")
_FORMULAS = (
    *("old-not-subtracted", "old-added", "set-to-error", "no-reward", "reward-discounted"),
    *("reward-negated", "old-discounted", "reward-outside"),
)
_MOST_TICKS = 5000


def wrong_updates(
    asked: Quantity, compiled: CompiledWorld, progress: Progress
) -> Iterator[tuple[Verdict, float]]:
    """Yield mistakes with their results, for the update that a quantity is the result of."""
    if not asked.learner.algorithm.moves or asked.term or asked.kind not in ("update", "learned"):
        return
    if (update := _asked_update(asked, compiled, progress)) is None:
        return
    by_action = update.next_row.shape[1] > 1
    entries = [
        *((kind, text, bootstrapping(value)) for kind, text, value in NEXT_ACTIONS if by_action),
        *_ON_PAPER,
        *FORMULAS,
        *TARGETS,
    ]
    wanted = {*_NEXT_ACTIONS, *(kind for kind, _, _ in _ON_PAPER), *_FORMULAS}
    # A mistake in choosing the next action is named only where the next actions differ.
    if len(set(update.next_row[0].tolist())) == 1:
        wanted -= {*_NEXT_ACTIONS}
    entries.sort(key=lambda entry: entry[0] in _NEXT_ACTIONS[2:])
    for kind, text, results in entries:
        if kind in wanted:
            yield Verdict(kind, tr(text)), float(results(update)[0])


def _asked_update(
    asked: Quantity, compiled: CompiledWorld, progress: Progress
) -> LoggedUpdates | None:
    if asked.kind == "update":
        run = run_of(asked, compiled, progress)
        lines = next(islice(coming_updates(run, progress), asked.updates - 1, None), None)
        return _as_logged(run, lines[-1].result.value) if lines else None
    run, found = Run(compiled, *asked.learner, progress=progress), None
    agent, until = run.agent, run.after(_MOST_TICKS, asked.steps, asked.episodes)
    entry = asked.state, asked.action if agent.by_action else 0
    for _, step, value in follow(run, until, lambda share: progress(None)):
        if step >= 0 and (agent.updated_state, max(agent.updated_action, 0)) == entry:
            found = _as_logged(run, value)
    return found if run.ticks < _MOST_TICKS else None


def _as_logged(run: Run, result: float) -> LoggedUpdates | None:
    """Return the last update in the catalogue's form. What only a log has is left at 0."""
    if (made := last_update(run, result)) is None:
        return None
    table = run.agent.estimates.reshape(run.mdp.states, -1)
    rows = table[[made.state, made.next_state]]
    rows[np.array([made.state, made.next_state]) == made.state, made.action] = made.old
    known = made._asdict() | {
        "logged": result,
        "row": rows[0],
        "next_row": rows[1],
        "next_action": run.agent.next_action if run.agent.by_action else NO_ACTION,
    }
    names = [name for name in LoggedUpdates.__dataclass_fields__ if name != "rebuilt"]
    return LoggedUpdates.of([tuple(known.get(name, 0) for name in names)], rebuilt=False)
