"""What someone's wrong result of the last update implies, and which usual mistake gives it."""

import math
from collections.abc import Iterator

import numpy as np

from gridstudio.algorithms.parts.core import NO_ACTION
from gridstudio.core.text import later, tr
from gridstudio.runs.explanation import number
from gridstudio.runs.run import Run

_MOST_NAMED = 3


def diagnose(
    run: Run, ours: float, theirs: float, slack: float, next_action: int | None
) -> tuple[str, tuple[str, ...]]:
    """Their calculation, and the mistakes that fit it. `next_action` is the log's next."""
    memory = run.memory
    if memory.updated_at != run.ticks or memory.new != ours:
        return "", ()
    old, target = memory.old, memory.paid + memory.discount * memory.future
    # With a trace, the entry moves by more than the rate alone.
    rate = memory.rate * (memory.eligibility if memory.has("eligibility") else 1)
    if not rate or not math.isclose(old + rate * (target - old), ours, abs_tol=1e-12):
        return "", ()
    guesses = [
        *((old + rate * (wrong - old), text) for wrong, text in _targets(run, next_action)),
        (old, later("The log has the entry from before the update, or the update is missing.")),
        (old + rate * target, later("The old entry is not subtracted from the target.")),
        (old - rate * (target - old), later("The error has the wrong sign.")),
        (target, later("The entry is set to the target, as if α were 1.")),
        (target + rate * (old - target), later("α and 1 − α have changed places.")),
        (rate * (target - old), later("The entry is set to α × the error, not moved by it.")),
    ]
    fitting = [tr(text) for value, text in guesses if abs(value - theirs) <= slack]
    slips = fitting or list(_other_numbers(run, rate, ours, theirs, slack))
    return _implied(old, target, rate, theirs), tuple(slips[:_MOST_NAMED])


def _implied(old: float, target: float, rate: float, theirs: float) -> str:
    targets = {"theirs": number(old + (theirs - old) / rate), "ours": number(target)}
    if target == old:
        return tr("The log's number implies a target of {theirs} in place of {ours}.", **targets)
    return tr(
        "The log's number implies a target of {theirs} in place of {ours}, or else a rate of "
        "{their_rate} in place of {rate}.",
        **targets,
        their_rate=number((theirs - old) / (target - old)),
        rate=number(rate),
    )


def _targets(run: Run, next_action: int | None) -> Iterator[tuple[float, str]]:
    memory = run.memory
    paid, discount, future = memory.paid, memory.discount, memory.future
    for wrong, text in _futures(run, next_action):
        yield paid + discount * wrong, text
    yield paid + future, later("The discount γ is left out.")
    yield discount * (paid + future), later("The reward is discounted too.")
    if memory.truncated:
        yield paid, later("A cut episode is taken to have ended; its last update must bootstrap.")
    else:
        yield paid, later("The target is the reward alone, without what follows it.")
    yield discount * future, later("The reward is left out of the target.")


def _futures(run: Run, next_action: int | None) -> Iterator[tuple[float, str]]:
    memory = run.memory
    state = memory.next_state
    by_action = memory.updated_action != NO_ACTION
    row = np.array(memory.q[state] if by_action else [memory.values[state]])
    if state == memory.updated_state:
        row[max(memory.updated_action, 0)] = memory.old
    if memory.ended:
        yield row.max(), later("The terminal state's entry is used; a terminal is worth 0.")
        return
    if by_action:
        yield row.max(), later("The target uses the best next action, as Q-learning does.")
        if next_action is not None and not memory.over:
            yield row[next_action], later("The target uses the action taken next, as Sarsa does.")
        yield row[np.isfinite(row)].mean(), later("The target uses the mean of the next actions.")
        yield row[memory.action], later("The target uses the same action again in the next state.")
    yield memory.old, later("The target uses the entry itself, not that of the next state.")


def _other_numbers(
    run: Run, rate: float, ours: float, theirs: float, slack: float
) -> Iterator[str]:
    """A round rate or discount that would do, or else mere rounding."""
    memory = run.memory
    old, paid, future = memory.old, memory.paid, memory.future
    error = paid + memory.discount * future - old
    if abs(theirs - ours) <= 3 * slack:
        yield tr("The difference is slight: were rounded numbers carried on to later steps?")
        return
    alpha = round((theirs - old) / error, 2) if error else 0
    if 0 < alpha <= 1 and abs(old + alpha * error - theirs) <= slack:
        yield tr("It fits a learning rate of {alpha:g}.", alpha=alpha)
    gamma = round((old + (theirs - old) / rate - paid) / future, 2) if future else 0
    if 0 < gamma <= 1 and abs(old + rate * (paid + gamma * future - old) - theirs) <= slack:
        yield tr("It fits a discount of {gamma:g}.", gamma=gamma)
