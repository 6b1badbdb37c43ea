"""The records of an experiment, and their means with 95% t intervals."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.studies.experiments.measures import (
    BACKUPS,
    EPISODES,
    ERROR,
    GREEDY_VALUE,
    MEAN_ERROR,
    OF_RACES,
    REGRET,
    RETURN,
    REWARD,
    STEPS,
    SWEEPS,
    TIME,
    TIME_TO_CONVERGE,
    UNTIL_OPTIMAL,
    Measure,
)
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.record import Detail, Sampling


class Interval(NamedTuple):
    """A mean and its 95% interval, or arrays of them. NaN stands for none."""

    mean: Floats
    low: Floats
    high: Floats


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
        self.extra, racing = plan.measuring.extra, plan.measuring.racing
        layout = assessed, len(self.extra), plan.measuring.points, racing
        self.samplings = [
            Sampling(plan.by_steps, each.length, plan.runs, *layout) for each in plan.variants
        ]
        self.records = [
            np.zeros(variant.runs, sampling.dtype)
            for variant, sampling in zip(plan.variants, self.samplings, strict=True)
        ]
        self.measures = plan.measures
        # Those that have a score. Every experiment but a race has a mean return.
        self.scored = self.measures if racing else tuple(dict.fromkeys((RETURN, *self.measures)))
        # By variant, once a race has been timed. Unlike the records, these never repeat.
        self.tick_seconds = np.full(len(plan.variants), np.nan)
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
        scores = self._scores(index, measure)
        return np.where(records["overflowed"] | (records["detail"] == 0), np.nan, scores)

    def _scores(self, index: int, measure: Measure) -> Array:
        records = self.records[index]
        if measure in self.extra:
            return records["extra"][:, self.extra.index(measure), -1]
        if measure in OF_RACES:
            converged, seconds = np.isfinite(records["backups"]), self.tick_seconds[index]
            cost: Array = {
                UNTIL_OPTIMAL: records["solved_updates"],
                TIME: records["solved_ticks"] * seconds,
                SWEEPS: np.where(converged, records["episodes"], np.nan),
                BACKUPS: records["backups"],
                TIME_TO_CONVERGE: np.where(converged, records["ticks"] * seconds, np.nan),
            }[measure]
            return cost
        episodes = np.where(records["episodes"] > 0, records["episodes"], np.nan)
        scores: Array = {
            RETURN: records["returns"] / episodes,
            STEPS: records["steps"] / episodes,
            REWARD: records["reward"],
            EPISODES: records["episodes"],
            ERROR: records["errors"][:, -1],
        }[measure]
        return scores

    def played_scores(self, index: int, measure: Measure) -> Floats:
        """Return the scores of the runs that have been followed closely enough to have one."""
        needed = Detail.ERRORS if measure.probed else Detail.TOTALS
        scores: Floats = self.run_scores(index, measure)[self.records[index]["detail"] >= needed]
        return scores

    def score(self, index: int, measure: Measure) -> Interval:
        """Return a variant's mean score over its runs so far."""
        return interval(self.played_scores(index, measure))

    def points(self, index: int, measure: Measure) -> tuple[Ints, Ints]:
        """Return the episode or step at which each point ends, and how many it is a mean of."""
        sampling = self.samplings[index]
        ends = sampling.error_ends if measure.probed else sampling.ends
        if measure.by_stretch and measure is not MEAN_ERROR:
            return ends[1:], np.diff(ends)
        ends = ends[1:] if measure.by_stretch else ends
        return ends, np.ones_like(ends) if measure.probed or sampling.by_steps else sampling.spans

    def positions(self, index: int, measure: Measure) -> Floats:
        """Return the episode or step of each point; for a mean of several, their middle."""
        ends, spans = self.points(index, measure)
        middles: Floats = ends - (spans - 1) / 2
        return middles

    def run_curves(self, index: int, measure: Measure) -> Floats:
        """Return the curve of each run so far, as (runs, points)."""
        records, sampling = self.records[index], self.samplings[index]
        played = records["detail"] >= measure.detail
        if measure is ERROR:
            errors: Floats = records["errors"][played]
            return errors
        if measure in self.extra:
            first = 1 if measure.by_stretch else 0
            probed: Floats = records["extra"][played, self.extra.index(measure), first:-1]
            return probed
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
        elif self.plan.measuring.racing:
            yield from self._race_notes(index)
            return
        elif unfinished := int((played & (records["episodes"] == 0)).sum()):
            yield tr(
                "No episode came to an end in {count:,} of its runs, so it has no mean return.",
                count=unfinished,
            )
        if not overflowed:
            yield from self._extra_notes(index)
        if cut := int(records["cut"].sum()):
            yield tr(
                "{count:,} of its {total:,} episodes were cut short, by the step cap or by a "
                "change of the world.",
                count=cut,
                total=int(records["episodes"].sum()),
            )

    def lacking(self, index: int, measure: Measure) -> int:
        """Return how many of a variant's runs so far have no such score."""
        return int(np.isnan(self.played_scores(index, measure)).sum())

    def _extra_notes(self, index: int) -> Iterator[str]:
        if REGRET in self.extra and (count := self.lacking(index, REGRET)):
            yield tr(
                "{count:,} of its runs took an action that has no finite value, so it has no "
                "regret. With a gamma below 1, every value is finite.",
                count=count,
            )
        if GREEDY_VALUE in self.extra and self.lacking(index, GREEDY_VALUE):
            yield tr("It shows no greedy policy of its own.")

    def _race_notes(self, index: int) -> Iterator[str]:
        algorithm, unsolved = (
            self.plan.variants[index].algorithm,
            self.lacking(index, UNTIL_OPTIMAL),
        )
        if algorithm.moves and unsolved:
            yield tr(
                "The greedy policy never became optimal in {count:,} of its runs, so it has no "
                "mean. Allow longer runs, or a larger 'within'.",
                count=unsolved,
            )
        elif not algorithm.moves and self.lacking(index, BACKUPS):
            yield tr("It gave up before its values had converged.")
        elif algorithm.controls and unsolved:
            yield tr("It stopped with a greedy policy that is not optimal.")
