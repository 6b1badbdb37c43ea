"""Advice on one run: what it shows, why, and the remedies that were tried."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import Stop
from gridstudio.runs.reference import why_not_scored
from gridstudio.runs.run import FOREVER
from gridstudio.studies.advice import explanations, world_causes
from gridstudio.studies.advice.budget import LOOK_AHEAD
from gridstudio.studies.advice.findings import Cause, Finding
from gridstudio.studies.advice.forecast import Forecast, look_ahead
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.planners import planner_finding
from gridstudio.studies.advice.representations import blame_representation, limit_of_prediction
from gridstudio.studies.advice.search import RemedySearch
from gridstudio.studies.advice.stalling import SLOWER
from gridstudio.studies.advice.standing import BestPolicy, can_be_judged, yardstick_for
from gridstudio.studies.advice.symptoms import learned, short_cap, symptoms
from gridstudio.studies.advice.trials import Trial

_MOST_CAUSES, _TRIALS_SHOWN = 2, 3


@dataclass(frozen=True, eq=False)
class Advice:
    """All that is known so far. It only grows, until it is `complete`."""

    symptoms: tuple[Finding, ...] = ()
    causes: tuple[Finding, ...] = ()
    trials: tuple[Trial, ...] = ()  # the best first
    # The best setting of the same algorithm, for the same world and steps, on fresh seeds.
    winner: Trial | None = None
    complete: bool = False

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What the run shows, and then why."""
        return *self.symptoms, *self.causes

    @property
    def best_trials(self) -> tuple[Trial, ...]:
        """The few that are worth showing first."""
        lead = self.trials[:1]
        if any(e.works and e.fresh and not (e.remedy.levers or e.remedy.goes_on) for e in lead):
            return lead  # the settings are not at fault, so others would only mislead
        some = tuple(each for each in self.trials if each.solved) or self.trials
        return some[:_TRIALS_SHOWN]

    @property
    def main(self) -> Finding:
        return (self.causes or self.symptoms)[0]


def advise(
    seen: Observation,
    progress: Progress = no_progress,
    publish: Callable[[Advice], object] = lambda advice: None,
    may_run: bool = True,
    steps: int = 0,
) -> Advice:
    """Diagnose a run and try remedies, giving `publish` the advice each time that it grows.

    Unless it `may_run` the algorithm, it returns only what the run itself shows. Settings are
    sought for so many `steps`; by default, for as many as the run has made.
    """
    if not can_be_judged(seen.algorithm):
        finding = Finding(
            Cause.NOT_SCORED, tr("It cannot be judged"), why_not_scored(seen.algorithm)
        )
        return Advice((finding,), complete=True)
    return _Consultation(seen, steps or seen.steps, progress, publish).hold(may_run)


class _Consultation:
    def __init__(
        self, seen: Observation, steps: int, progress: Progress, publish: Callable[[Advice], object]
    ) -> None:
        self._seen, self._progress, self._publish = seen, progress, publish
        self._yardstick = yardstick_for(seen.compiled, seen.algorithm, seen.config, progress)
        self._standing = self._yardstick.measure(seen.reading, progress)
        self._search = RemedySearch(seen, self._yardstick, steps, progress, self._tell)
        self._symptoms: list[Finding] = []
        self._causes: list[Finding] = []
        self._winner: Trial | None = None

    def hold(self, may_run: bool) -> Advice:
        seen, search = self._seen, self._search
        of_world = world_causes.world_cause(seen, self._yardstick, self._progress)
        if of_world:
            self._causes = [of_world.finding]
        else:
            self._describe()
        if seen.problem or not (seen.steps or of_world):
            return self._advice(complete=True)
        if not may_run:
            return self._advice(complete=False)
        self._tell()
        if of_world:
            search.try_fixes(of_world.fixes)
            if of_world.finding.cause not in (Cause.NO_WAY, Cause.NO_BEST) and seen.steps:
                self._winner = search.judge(search.own)
        else:
            (self._treat if seen.algorithm.moves else self._treat_planner)()
            self._mention_richer_goal()
        search.judge_the_best()
        return self._advice(complete=True)

    def _advice(self, complete: bool) -> Advice:
        findings = tuple(self._symptoms), tuple(self._causes)
        return Advice(*findings, self._search.ranking, self._winner, complete)

    def _tell(self) -> None:
        self._publish(self._advice(complete=False))

    def _describe(self) -> None:
        facts = self._seen, self._yardstick, self._standing, self._progress
        if not (self._seen.steps or self._seen.problem):
            text = tr("Nothing in the world stands in its way. Press Run.")
            self._symptoms = [Finding(Cause.NOT_BEGUN, tr("It has not begun"), text)]
        elif self._standing.solved and not self._seen.problem:
            self._symptoms = [learned(*facts)]
        else:
            self._symptoms = symptoms(*facts)
            if isinstance(self._yardstick, BestPolicy) and self._yardstick.seeks_goal:
                self._causes = [*filter(None, [short_cap(self._seen, self._progress)])]

    def _mention_richer_goal(self) -> None:
        if not (self._standing.solved and isinstance(self._yardstick, BestPolicy)):
            return
        if richer := world_causes.richer_goal(self._seen, self._yardstick, self._progress):
            self._causes.append(richer.finding)
            self._search.try_fixes(richer.fixes)

    def _treat_planner(self) -> None:
        search, best = self._search, self._search.own
        if not self._standing.solved:
            self._causes = [planner_finding(self._seen, search.try_planners())]
            alike = (each for each in search.ranking if each.remedy.algorithm is best.algorithm)
            best = next(alike).remedy
        self._winner = search.judge(best)

    def _treat(self) -> None:
        seen, search, solved = self._seen, self._search, self._standing.solved
        if solved and (own := search.judge(search.own)).works:
            self._winner = own
            search.add(own)
            return
        if not solved and (limit := limit_of_prediction(seen, self._yardstick, self._progress)):
            # α alone has made it diverge, unless the features would have at any α.
            is_unstable = seen.stop & Stop.OVERFLOW and limit.cause is not Cause.DIVERGES
            self._causes += [explanations.overflowing(seen), limit] if is_unstable else [limit]
            self._tell()
            search.try_other_representations()
            self._winner = search.try_settings(None)
            return
        forecast = look_ahead(seen, FOREVER, LOOK_AHEAD, self._progress)
        if seen.changed and not (solved or self._causes):
            own = search.judge(search.own)
            if own.works:
                self._causes, self._winner = [explanations.old_table(seen.changed, forecast)], own
                search.add(own)
                return
        longer = None if forecast.solved_at is None else search.try_longer(forecast.solved_at)
        soon = longer is not None and longer.steps <= SLOWER * seen.steps
        if soon and not (self._causes or solved):
            self._causes = [explanations.needs_longer(seen, forecast, alone=True)]
            self._tell()
        self._winner = search.try_settings(longer)
        if not (soon or self._causes):
            self._causes = self._explain(forecast, longer)
            self._tell()

    def _explain(self, forecast: Forecast, longer: Trial | None) -> list[Finding]:
        seen, yardstick, tried = self._seen, self._yardstick, list(self._search.tried)
        telling = [each for each in tried if not longer or SLOWER * each.steps <= longer.steps]
        blamed = (
            explanations.blame(lever, seen, yardstick, forecast, self._progress)
            for lever in explanations.helpful_levers(telling)
        )
        causes = [*filter(None, blamed)][:_MOST_CAUSES]
        own = max(
            (each for each in tried if each.remedy is self._search.own), key=attrgetter("solved")
        )
        if self._standing.solved:
            # It has learned, so it is blamed only if that is the luck of this moment.
            lucky = forecast.lapses and own.solved < 0.5
            return [each for each in causes if lucky and each.cause is Cause.ALPHA_LARGE]
        if longer:
            causes = [each for each in causes if each.cause is not Cause.ALPHA_LARGE]
            if own.works and own.steps <= seen.steps:
                causes = [explanations.only_this_run()]
            return [*causes, explanations.needs_longer(seen, forecast, alone=not causes)]
        if not (seen.representation.is_table or any(each.works for each in tried)):
            others = self._search.try_other_representations()
            if finding := blame_representation(seen, yardstick, others, self._progress):
                is_unstable = seen.stop & Stop.OVERFLOW
                return [explanations.overflowing(seen), finding] if is_unstable else [finding]
        if seen.stop & Stop.OVERFLOW:
            return [explanations.overflowing(seen)]
        if not causes and forecast.lapses and own.solved >= 0.5:
            return [explanations.lapsing(seen, forecast)]
        if not causes and own.works:
            return [explanations.only_this_run()]
        if any(each.works for each in tried):
            return causes or [explanations.other_settings_work()]
        rival = self._search.try_other_algorithms()
        last = explanations.struggling(seen, yardstick, tried, rival, self._progress)
        return [*causes, last] if last.cause is Cause.METHOD or not causes else causes
