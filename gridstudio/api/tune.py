"""`gridstudio.tune`, and the `Tuning` that it returns."""

from collections.abc import Iterable
from typing import Any

from gridstudio.api.arguments import (
    AlgorithmLike,
    WorldLike,
    to_compiled_world,
    to_settings,
    with_encoded_files,
)
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.parameters import Value, parse_whole
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.runs.compiled_world import TABLE_POLICIES
from gridstudio.runs.reference import why_not_scored
from gridstudio.runs.run import FOREVER, Run, Until
from gridstudio.studies.advice.advice import Advice, advise
from gridstudio.studies.advice.budget import step_cost
from gridstudio.studies.advice.observation import Observation, check_size
from gridstudio.studies.advice.remedies import Remedy, unchanged
from gridstudio.studies.advice.standing import can_be_judged
from gridstudio.studies.advice.trials import Trial
from gridstudio.world.edits import SetRules

# The run that is diagnosed may take as long as so many steps of Q-learning.
_LONGEST_RUN = 2 * 10**9


@checked
def tune(
    world: WorldLike,
    algorithm: AlgorithmLike,
    steps: int,
    seed: int = 0,
    *,
    actions: ActionNames = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **parameters: Any,
) -> "Tuning":
    """Find out why an algorithm has not learned in so many steps, and which settings would.

    Parameters:
        world: a world, a preset's name, a path, or an MDP.
        algorithm: a built-in algorithm's name, a `rule`, or an agent class.
        steps: how long the run is, and the length for which settings are sought.
        seed: that of the run which is diagnosed. The trials use others.
        actions: the order of a policy's numbered actions: "gymnasium", or a list of names.
        encoding: of its text files, if that is not UTF-8, such as "gbk".
        progress: is called now and then, and may raise to cancel.
        parameters: the settings to diagnose, and to search from.

    Example:
        tuned = gridstudio.tune("dyna-maze", "q-learning", steps=20_000)
        gridstudio.train("dyna-maze", "q-learning", steps=20_000, **tuned.parameters)
    """
    chosen, count = to_algorithm(algorithm), parse_whole("steps", steps, 1, FOREVER)
    (world,) = with_encoded_files(encoding, parameters, world)
    compiled, notes = to_compiled_world(world, progress)
    check_size(compiled.mdp)
    settings = to_settings(compiled, chosen, {**parameters, "actions": actions}, progress)
    run = Run(compiled, chosen, settings.parameters, seed, settings.policy_table, progress)
    if not can_be_judged(run.algorithm):
        raise InputError(why_not_scored(run.algorithm))
    most = int(_LONGEST_RUN / step_cost(chosen, run.parameters, run.mdp, chosen.interpreted))
    if count > most and chosen.moves:
        raise LimitError(
            tr("{name} can be tuned for up to {limit:,} steps here.", name=chosen.name, limit=most)
        )
    run.run_until(Until(steps=count), progress)
    if run.driver.mistake:
        run.raise_if_failed()
    seen = Observation.of(run)
    return Tuning(seen, advise(seen, progress, steps=count), notes + settings.notes + run.notes)


class Tuning:
    """The advice on a run, and the best settings that were found for it.

    Attributes:
        parameters: the best settings for this algorithm, world and number of steps.
        solved: the share of fresh seeds that learn with them. `seeds` were tried, for `steps` each.
        advice: all of it in words.
        causes: the names of the findings, the main one first.
        cells: the places that show the main finding, as (row, col) or (state,).
        trials: every remedy that was tried, the best first, as dicts.
    """

    def __init__(self, seen: Observation, advice: Advice, warnings: Iterable[str]) -> None:
        winner, space = advice.winner, seen.compiled.space
        self.algorithm = seen.algorithm.name
        self.parameters = _in_effect(winner.remedy if winner else unchanged(seen))
        self.solved = winner.solved if winner else 0.0
        self.seeds, self.steps = (len(winner.standings), winner.steps) if winner else (0, 0)
        self.advice = _in_words(advice)
        self.causes = [each.cause.value for each in (*advice.causes, *advice.symptoms)]
        marked = next((each for each in (advice.main, *advice.findings) if len(each.places)), None)
        self.cells = [space.coordinates(each) for each in marked.places.tolist()] if marked else []
        self.trials = [_facts(each, seen) for each in advice.trials]
        self.warnings = list(warnings)

    def __str__(self) -> str:
        return self.advice

    def __repr__(self) -> str:
        return f"<Tuning: {self.algorithm}, {self.causes[0]}, solved={self.solved:g}>"


def _in_effect(remedy: Remedy) -> dict[str, Value]:
    """Return the parameters that matter, as `train` takes them, without a policy's file."""
    values = remedy.algorithm.stated(remedy.in_effect)
    if values.get("policy") in TABLE_POLICIES:
        del values["policy"]
    return values


def _facts(trial: Trial, seen: Observation) -> dict[str, Any]:
    remedy, before = trial.remedy, seen.drawing.rules.as_dict()
    edit = remedy.fix.edit if remedy.fix else None
    after = edit.rules.as_dict() if isinstance(edit, SetRules) else before
    return {
        "title": remedy.heading,
        "algorithm": remedy.algorithm.name,
        "parameters": _in_effect(remedy),
        "changes_world": remedy.fix is not None,
        "rules": {name: value for name, value in after.items() if value != before[name]},
        "steps": trial.steps,
        "seeds": len(trial.standings),
        "fresh": trial.fresh,
        "solved": trial.solved,
        "outcome": trial.outcome,
    }


def _in_words(advice: Advice) -> str:
    lines = [
        tr("{title}. {text}", title=each.title, text=each.text).strip() for each in advice.findings
    ]
    lines += [
        tr("Tried: {remedy}. {outcome}", remedy=each.remedy.heading, outcome=each.outcome)
        for each in advice.best_trials
    ]
    return "\n".join(lines)
