"""The records of an experiment, and their means with 95% t intervals."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, later, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.record import Detail, Sampling


class Interval(NamedTuple):
    """A mean and its 95% interval, or arrays of them. NaN stands for none."""

    mean: Floats
    low: Floats
    high: Floats


class Measure(NamedTuple):
    """Something with a curve along a run and a score for the whole run. Texts go to `tr`."""

    name: str
    title: str
    curve_label: str
    score_label: str
    column: str  # of its score in the CSV files
    detail: Detail = Detail.CURVES  # that its curve needs
    lower_is_better: bool = False


RETURN = Measure(
    "return", later("Return"), later("Return per episode"), later("Mean return"), "mean_return"
)
STEPS = Measure(
    "steps",
    later("Steps"),
    later("Steps per episode"),
    later("Mean steps"),
    "mean_steps",
    lower_is_better=True,
)
REWARD = Measure(
    "reward", later("Reward"), later("Cumulative reward"), later("Total reward"), "total_reward"
)
EPISODES = Measure(
    "episodes", later("Episodes"), later("Episodes finished"), later("Episodes"), "episodes"
)
ERROR = Measure(
    "error",
    later("Error"),
    later("RMS error of the values"),
    later("Final error"),
    "final_error",
    Detail.ERRORS,
    lower_is_better=True,
)


def interval(samples: Floats) -> Interval:
    """Return the mean over the first axis, with its 95% interval.

    One sample has no interval, and one NaN leaves no mean.
    """
    count, nothing = len(samples), np.full(samples.shape[1:], np.nan)
    if count < 2:
        return Interval(samples[0] if count else nothing, nothing, nothing)
    from scipy.special import stdtrit

    with np.errstate(over="ignore", invalid="ignore"):
        mean = samples.mean(axis=0)
        reach = stdtrit(count - 1, 0.975) * samples.std(axis=0, ddof=1) / np.sqrt(count)
        return Interval(mean, mean - reach, mean + reach)


class Results:
    """What an experiment has measured so far. Not for two threads at once.

    `records[variant][run]` is laid out by `samplings[variant]`.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        assessed = plan.assessor.size if plan.assessor else 0
        self.samplings = [
            Sampling(plan.by_steps, each.length, plan.runs, assessed) for each in plan.variants
        ]
        self.records = [
            np.zeros(variant.runs, sampling.dtype)
            for variant, sampling in zip(plan.variants, self.samplings, strict=True)
        ]
        self.measures = (REWARD, EPISODES, ERROR) if plan.by_steps else (RETURN, STEPS, ERROR)
        # Those that have a score. Every experiment has a mean return.
        self.scored = tuple(dict.fromkeys((RETURN, *self.measures)))
        self.resumed = 0  # runs taken over from an attempt that was stopped
        self.rule_notes: set[tuple[Algorithm, str]] = set()

    def store(self, index: int, first: int, records: Array) -> None:
        # As bytes, since numpy copies records a field at a time.
        self.records[index][first : first + len(records)].view(np.uint8)[:] = records.view(np.uint8)

    def add_rule_notes(self, index: int, notes: list[str]) -> None:
        self.rule_notes.update((self.plan.variants[index].algorithm, note) for note in notes)

    def count(self, detail: Detail = Detail.TOTALS) -> int:
        """Return how many runs there are in at least this detail."""
        return sum(int((records["detail"] >= detail).sum()) for records in self.records)

    def measure(self, name: str) -> Measure:
        measures = {measure.name: measure for measure in self.measures}
        if name not in measures:
            problem = tr("This experiment has no curve '{name}'.", name=name)
            raise InputError(f"{problem} {did_you_mean(str(name), list(measures))}")
        return measures[name]

    def run_scores(self, index: int, measure: Measure) -> Floats:
        """Return each run's score: NaN if it is unplayed, overflowed, or has no such score."""
        records = self.records[index]
        episodes = np.where(records["episodes"] > 0, records["episodes"], np.nan)
        scores: Array = {
            RETURN: records["returns"] / episodes,
            STEPS: records["steps"] / episodes,
            REWARD: records["reward"],
            EPISODES: records["episodes"],
            ERROR: records["errors"][:, -1],
        }[measure]
        return np.where(records["overflowed"] | (records["detail"] == 0), np.nan, scores)

    def score(self, index: int, measure: Measure) -> Interval:
        """Return a variant's mean score over its runs so far."""
        needed = Detail.ERRORS if measure is ERROR else Detail.TOTALS
        return interval(self.run_scores(index, measure)[self.records[index]["detail"] >= needed])

    def positions(self, index: int, measure: Measure) -> Floats:
        """Return the episode or step of each point; for several episodes, their middle."""
        sampling = self.samplings[index]
        if measure is ERROR:
            return sampling.error_ends.astype(float)
        middles = sampling.ends - (sampling.spans - 1) / 2
        return (sampling.ends if sampling.by_steps else middles).astype(np.float64)

    def run_curves(self, index: int, measure: Measure) -> Floats:
        """Return the curve of each run so far, as (runs, points)."""
        records, sampling = self.records[index], self.samplings[index]
        played = records["detail"] >= measure.detail
        if measure is ERROR:
            errors: Floats = records["errors"][played]
            return errors
        curves: Floats = records["curve"][..., self.measures.index(measure)][played]
        return curves if sampling.by_steps else np.divide(curves, sampling.spans, out=curves)

    def curve(self, index: int, measure: Measure) -> Interval:
        return interval(self.run_curves(index, measure))

    def notes(self, index: int) -> Iterator[str]:
        """Yield what a reader of this variant's numbers should know."""
        records = self.records[index]
        played = records["detail"] > 0
        if overflowed := int(records["overflowed"].sum()):
            yield tr(
                "The values overflowed in {count:,} of its runs, so it has no means. "
                "A smaller learning rate may cure that.",
                count=overflowed,
            )
        elif unfinished := int((played & (records["episodes"] == 0)).sum()):
            yield tr(
                "No episode came to an end in {count:,} of its runs, so it has no mean return.",
                count=unfinished,
            )
        if cut := int(records["cut"].sum()):
            yield tr(
                "{count:,} of its {total:,} episodes were cut short, by the step cap or by a "
                "change of the world.",
                count=cut,
                total=int(records["episodes"].sum()),
            )
