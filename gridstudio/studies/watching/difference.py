"""A watched program's first wrong update, in words, with the mistake that its updates show."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gridstudio.core.numbers import number
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import EpisodeSoFar, LoggedUpdates
from gridstudio.studies.replay.mistake_catalogue import TABLE_MISTAKES
from gridstudio.studies.replay.mistake_parts import UpdateMistake, misses, right
from gridstudio.studies.replay.replay import Difference
from gridstudio.studies.replay.update_mistakes import Diagnosis, examine
from gridstudio.studies.watching.evidence import Evidence
from gridstudio.studies.watching.expectation import (
    INTERPRETATIONS,
    METHODS,
    TINY,
    Expectation,
    Interpretation,
    ProgramStep,
    Seen,
)
from gridstudio.studies.watching.misplaced_updates import misplacing_in
from gridstudio.studies.watching.watched_world import WatchedWorld

_FLAWS = TABLE_MISTAKES | {
    "table-reset": later(
        "The table is made anew for every episode, so nothing that is learned is kept. Make it "
        "once, before the loop."
    )
}
# These say only that α is not the one given, so they mean nothing where none was.
_OF_THE_RATE = {"rate", "set-to-target", "counted-rate", "falling-rate"}
_RATE_ADVICE = later("If that is meant, give watch a function for it, as in alpha=lambda: alpha.")


@dataclass(frozen=True)
class WatchedDifference(Difference):
    """As in a replay. There is no file and no run, so `line` and `tick` both repeat `step`."""

    episode: int  # from 1
    state: int  # those of `entry`, in the environment's numbers
    action: int | None
    headline: str
    story: str  # the step that was taken

    def as_text(self) -> str:
        calculations = self.our_calculation, self.their_calculation
        lines = self.headline, self.story, *calculations, *self.slips, self.evidence
        return "\n".join(filter(None, lines))


def difference_in(evidence: Evidence, world: WatchedWorld) -> WatchedDifference:
    """Return the first wrong update, and the mistake if the other updates single one out."""
    seen, expectation = evidence.first, evidence.expectation
    interpretation, diagnosis = _diagnose(evidence)
    step, ours, theirs = seen.step, expectation.result(seen, interpretation), seen.new
    state, action = step.state, seen.column
    if seen.strays and expectation.accepts(seen):
        state, action, ours, theirs = seen.strays[0]
    entry = entry_label(len(seen.row) > 1, state, action)
    if math.isnan(seen.rates[interpretation.moment][0]) and (state, action) == (
        step.state,
        seen.column,
    ):
        ours = step.reward + expectation.gamma * expectation.next_value(seen, interpretation)
        text = later(
            "Step {step:,} is the first to go wrong: {entry} should move toward {ours}, and no "
            "further, and your table has {theirs}."
        )
    else:
        text = later(
            "Step {step:,} is the first to go wrong: {entry} should be {ours}, and your table has "
            "{theirs}."
        )
    shown = {"entry": entry, "ours": number(ours, 9), "theirs": number(theirs, 9)}
    return WatchedDifference(
        line=step.number,
        step=step.number,
        tick=step.number,
        entry=entry,
        ours=float(ours),
        theirs=float(theirs),
        our_calculation=expected_calculation(seen, expectation, interpretation),
        their_calculation=_their_calculation(evidence, interpretation),
        slips=diagnosis.mistakes,
        kinds=diagnosis.kinds,
        evidence=diagnosis.evidence,
        episode=step.episode,
        state=state,
        action=action if len(seen.row) > 1 else None,
        headline=tr(text, step=step.number, **shown),
        story=story_of(step, world),
    )


def entry_label(by_action: bool, state: int, action: int) -> str:
    return f"Q({state}, {action})" if by_action else f"V({state})"


def story_of(step: ProgramStep, world: WatchedWorld) -> str:
    story = tr(
        "Episode {episode:,}: state {state}, action {action} → state {next_state}; reward "
        "{reward}.",
        episode=step.episode,
        state=world.state_label(step.state),
        action=world.action_label(step.action),
        next_state=world.state_label(step.next_state),
        reward=number(step.reward),
    )
    if step.ended:
        return f"{story} {tr('The episode ends.')}"
    if step.truncated:
        return f"{story} {tr('The episode is truncated here, though it has not ended.')}"
    return story


def _operand(value: float, digits: int) -> str:
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def _working(old: float, alpha: float, target: str, result: float, digits: int = 6) -> str:
    """Return the lines that follow an update's symbols. With any rate there is no one result."""
    rate = "α" if math.isnan(alpha) else number(alpha, digits)
    line = f"= {number(old, digits)} + {rate} × [{target} − {_operand(old, digits)}]"
    return line if math.isnan(alpha) else f"{line}\n= {number(result, digits)}"


def expected_calculation(
    seen: Seen,
    expectation: Expectation,
    interpretation: Interpretation | None = None,
    digits: int = 6,
) -> str:
    """Return the expected update in symbols, and on further lines with its numbers."""
    interpretation = interpretation or min(
        INTERPRETATIONS, key=lambda r: abs(expectation.result(seen, r) - seen.new)
    )
    entry = "Q(S,A)" if len(seen.row) > 1 else "V(S)"
    symbols, target = "R", number(seen.step.reward, digits)
    if not seen.step.ended:
        symbols += f" + γ {METHODS[expectation.algorithm].symbol}"
        value = expectation.next_value(seen, interpretation)
        target += f" + {number(expectation.gamma)} × {_operand(value, digits)}"
    alpha, result = seen.rates[interpretation.moment][0], expectation.result(seen, interpretation)
    working = _working(seen.old, alpha, target, result, digits)
    return f"{entry} ← {entry} + α [{symbols} − {entry}]\n{working}"


def _their_calculation(evidence: Evidence, interpretation: Interpretation) -> str:
    seen, expectation = evidence.first, evidence.expectation
    step, alpha = seen.step, seen.rates[interpretation.moment][0]
    if seen.strays:
        stray = seen.strays[0]
        return tr(
            "Your program changed {entry} from {old} to {new}.",
            entry=entry_label(len(seen.row) > 1, stray.state, stray.action),
            old=number(stray.old),
            new=number(stray.new),
        )
    if seen.new == seen.old:
        return tr("Your program left the entry at {old}.", old=number(seen.old))
    if not 0 < alpha < math.inf:
        return tr(
            "Your program moved the entry from {old} to {new}.",
            old=number(seen.old),
            new=number(seen.new),
        )
    ours = step.reward + expectation.gamma * expectation.next_value(seen, interpretation)
    theirs = number(seen.old + (seen.new - seen.old) / alpha)
    text = tr(
        "Your number implies a target of {theirs} in place of {ours}.",
        theirs=theirs,
        ours=number(ours),
    )
    return f"{text}\n{_working(seen.old, alpha, theirs, seen.new)}"


def _diagnose(evidence: Evidence) -> tuple[Interpretation, Diagnosis]:
    """Return the interpretation that suits the updates best, and what they then show."""
    if flaw := evidence.flaw:
        return INTERPRETATIONS[0], Diagnosis((flaw,), (tr(_FLAWS[flaw]),))
    if any(seen.strays for seen in evidence.updates):
        if found := misplacing_in(evidence.updates):
            return INTERPRETATIONS[0], Diagnosis((found[0],), (found[1],))
        text = tr("Entries change that no step called for. The steps so far do not show why.")
        return INTERPRETATIONS[0], Diagnosis(evidence=text)
    updates, gamma = evidence.updates, evidence.expectation.gamma
    is_free = any(math.isnan(seen.rates[0][0]) for seen in updates)
    rate_changes = any(seen.rates[0] is not seen.rates[1] for seen in updates)
    has_masks = any(seen.allowed and not all(seen.allowed) for seen in updates)
    blocks = {
        interpretation: block
        for interpretation in INTERPRETATIONS
        if (rate_changes or not interpretation.moment) and (has_masks or not interpretation.masked)
        if (block := _as_logged(updates, evidence.expectation, interpretation))
    }
    if not blocks:
        return INTERPRETATIONS[0], Diagnosis()
    with np.errstate(all="ignore"):
        blocks = {key: _at_usual_rate(each) if is_free else each for key, each in blocks.items()}
        order = sorted(
            blocks, key=lambda interpretation: misses(blocks[interpretation], right).sum()
        )
    findings = []
    for interpretation in order:
        findings.append(examine([blocks[interpretation]], gamma))
        named = findings[-1].named()
        if named and not (is_free and _OF_THE_RATE.intersection(named.kinds)):
            if {"counted-rate", "falling-rate"}.intersection(named.kinds):
                named = named._replace(evidence=f"{named.evidence} {tr(_RATE_ADVICE)}")
            return interpretation, named
    fitting, count, wrong = findings[0]
    if evidence.never_changed:
        text = tr(
            "Your table has never changed. Is it the one that your program updates? Does every "
            "step get an update, an episode's last one too, with its reward in the target?"
        )
    elif is_free:
        text = tr("To have the mistake named, tell watch your alpha.")
    else:
        text = tr("Wrong updates: {wrong:,} of {count:,}.", wrong=wrong, count=count)
        text += f" {_why_unnamed(fitting)}"
    return order[0], Diagnosis(evidence=text)


def _why_unnamed(fitting: list[tuple[list[UpdateMistake], bool]]) -> str:
    if not fitting:
        return tr("None of the usual mistakes gives them all.")
    if len(fitting) > 1 and all(is_proven for _, is_proven in fitting):
        return tr(
            "Several mistakes give these same numbers. More steps may tell them apart, or a "
            "table that begins with random numbers."
        )
    return tr("That does not single out one cause. More steps may.")


def _at_usual_rate(u: LoggedUpdates) -> LoggedUpdates:
    """Return updates whose α was not given, at the rate that the most of them imply."""
    implied = ((u.logged - u.old) / (u.reward + u.discount * u.bootstrap - u.old)).round(4)
    rates = Counter(implied[(implied > 0) & (implied <= 1)].tolist()).most_common(1)
    return replace(u, rate=np.full_like(u.rate, rates[0][0] if rates else 1))


def _as_logged(
    updates: list[Seen], expectation: Expectation, interpretation: Interpretation
) -> LoggedUpdates | None:
    """Return the updates that can be held against the catalogue, or None if there are none."""
    lines, episode = list[tuple[Any, ...]](), EpisodeSoFar()
    for seen, after in zip(updates, [*updates[1:], None], strict=True):
        step, alpha = seen.step, seen.rates[interpretation.moment][0]
        is_last = after is None or after.step.episode != step.episode
        elapsed, action, reward, total = episode.add(step.action, step.reward, is_last)
        if not elapsed:  # the episode before may not have been kept
            reward = seen.earlier.reward if seen.earlier else step.reward
        so_far = elapsed, action, reward, total
        value, next_row = (
            expectation.next_value(seen, interpretation),
            expectation.next_row(seen, interpretation),
        )
        is_tame = abs(seen.old) + abs(seen.new) + abs(value) < 1e100 and not math.isinf(alpha)
        if seen.is_known and is_tame and not _hides_its_target(seen, expectation, alpha):
            move = step.state, seen.column, step.next_state
            facts = seen.old, alpha, step.reward, expectation.gamma, value, step.ended
            is_cut = step.truncated and not step.ended
            result = is_cut, seen.new, TINY, step.visits, seen.next_action
            tables = seen.row, next_row, [False] * len(next_row), seen.best_entry
            lines.append((*move, *facts, *result, *tables, *so_far, 0, 0, 0))
    if not lines:
        return None
    return LoggedUpdates.of(lines, rebuilt=False)


def _hides_its_target(seen: Seen, expectation: Expectation, alpha: float) -> bool:
    """Whether there is no telling what an episode's last target should have been."""
    step = seen.step
    if seen.next_action != NO_ACTION or step.ended:
        return False
    if not step.truncated:
        return True
    is_reward_alone = math.isclose(
        seen.new, seen.old + alpha * (step.reward - seen.old), rel_tol=1e-6
    )
    return expectation.algorithm == "sarsa" and not is_reward_alone
