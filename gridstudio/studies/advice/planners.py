"""Advice for a planner that sweeps or searches. It leaves nothing to chance, so one run tells."""

from collections.abc import Iterator

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import HALTED
from gridstudio.runs.run import Run, Until
from gridstudio.studies.advice.budget import ROUND, step_cost
from gridstudio.studies.advice.findings import Cause, Finding
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.remedies import Lever, Remedy
from gridstudio.studies.advice.trials import Examiner, Trial

_FEW_SWEEPS = 10


def try_planner(
    seen: Observation, examiner: Examiner, remedy: Remedy, progress: Progress, steps: int = 0
) -> Trial:
    """Run a planner for so many backups, or else to its end."""
    compiled, table = examiner.compiled, seen.config.policy_table
    run = Run(compiled, remedy.algorithm, remedy.parameters, seen.seed, table, progress)
    most = int(ROUND / step_cost(remedy.algorithm, remedy.parameters, compiled.mdp))
    run.run_until(Until(steps=min(steps or most, most)), lambda share: progress(None))
    standing = examiner.assess(run, progress)
    return Trial(remedy, run.steps, (standing,), examiner.yardstick_after(0), ended=run.finished)


def planner_remedies(seen: Observation) -> Iterator[Remedy]:
    algorithm, own, other = seen.algorithm, seen.config.parameters, frozenset([Lever.OTHER])
    for each in algorithm.parameters:
        if each.kind is not str and own[each.name] != each.default and each.name != "epsilon":
            title = f"{tr(each.label)} = {each.default:,}"
            yield Remedy(title, algorithm, {**own, each.name: each.default}, other)
    if seen.number("evaluation_sweeps") > _FEW_SWEEPS:
        title = tr("{count} sweeps for each evaluation", count=_FEW_SWEEPS)
        yield Remedy(title, algorithm, {**own, "evaluation_sweeps": _FEW_SWEEPS}, other)
    if algorithm.controls:
        for name in ("value-iteration", "policy-iteration"):
            if (rival := ALGORITHMS[name]) is not algorithm:
                yield Remedy(tr(rival.title), rival, rival.resolve({}), other)


def planner_finding(seen: Observation, own: Trial) -> Finding:
    """Return why a planner's answer is not the exact one, given how it ends."""
    if own.works and not seen.stop & HALTED:
        text = tr(
            "It has the answer by backup {needed:,}. It has made {steps:,}.",
            needed=own.steps,
            steps=seen.steps,
        )
        return Finding(Cause.LONGER, tr("It only needs longer"), text)
    if not own.ended:
        text = tr(
            "It is still at work after {steps:,} backups. Sweeps are slow where episodes are "
            "long, as a poor policy's are.",
            steps=own.steps,
        )
        return Finding(Cause.LONGER, tr("It needs far longer"), text)
    if not seen.algorithm.sweeps:
        text = tr("It seeks only the cheapest way to a goal. It does not weigh rewards or risks.")
        title = tr("{algorithm} struggles here", algorithm=tr(seen.algorithm.title))
        return Finding(Cause.METHOD, title, text)
    if own.steps >= seen.number("max_sweeps") * seen.mdp.playing.sum():
        count = int(seen.number("max_sweeps"))
        text = tr("The values had not settled after {count:,} sweeps.", count=count)
    elif seen.number("theta") > 1e-9:
        text = tr(
            "It stops as soon as no value changes by θ = {theta:g}.", theta=seen.number("theta")
        )
    else:
        text = (
            tr("At γ = 1 the Bellman equation can have many solutions.")
            if seen.mdp.gamma == 1
            else ""
        )
    return Finding(Cause.SETTINGS, tr("Its sweeps do not end on the exact answer"), text)
