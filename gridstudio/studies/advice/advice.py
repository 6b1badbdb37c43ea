"""Advice on one run: what it shows, why, and the remedies that were tried."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.runs.reference import why_not_scored
from gridstudio.studies.advice import explanations, remedies, world_causes
from gridstudio.studies.advice.budget import EXTRA, FRESH, LOOK_AHEAD, ROUND, round_up
from gridstudio.studies.advice.findings import Cause, Finding
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.outlook import Outlook, look_ahead
from gridstudio.studies.advice.planners import planner_finding, planner_remedies, try_planner
from gridstudio.studies.advice.remedies import Lever, Remedy
from gridstudio.studies.advice.stalling import SLOWER, plenty_of_steps
from gridstudio.studies.advice.standing import BestPolicy, can_be_judged, yardstick_for
from gridstudio.studies.advice.symptoms import learned, short_cap, symptoms
from gridstudio.studies.advice.trials import MOST_SEEDS, SEEDS, Bench, Trial
from gridstudio.world.notes import Fix

_FEWEST_SETTINGS, _FINALISTS, _MOST_JUDGED = 6, 4, 2


@dataclass(frozen=True, eq=False)
class Advice:
    """All that is known so far. It only grows, until it is `complete`."""

    steps: int  # that the run had made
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
        return Advice(seen.steps, (finding,), complete=True)
    return _Consultation(seen, steps or seen.steps, progress, publish).hold(may_run)


class _Consultation:
    def __init__(
        self, seen: Observation, steps: int, progress: Progress, publish: Callable[[Advice], object]
    ) -> None:
        self._steps = steps
        self._seen, self._progress, self._publish = seen, progress, publish
        self._yardstick = yardstick_for(seen.compiled, seen.algorithm, seen.config, progress)
        self._standing = self._yardstick.measure(seen.reading, progress)
        self._bench, self._own = Bench(seen, progress), remedies.unchanged(seen)
        self._plenty = plenty_of_steps(seen.mdp)
        self._tried: list[Trial] = []
        self._advice = Advice(seen.steps)

    def hold(self, may_run: bool) -> Advice:
        seen, progress = self._seen, self._progress
        of_world = world_causes.world_cause(seen, self._yardstick, progress)
        if of_world:
            self._tell(causes=(of_world.finding,))
        elif not seen.steps:
            text = tr("Nothing in the world stands in its way. Press Run.")
            self._tell(symptoms=(Finding(Cause.NOT_BEGUN, tr("It has not begun"), text),))
            return replace(self._advice, complete=True)
        else:
            self._describe()
        if seen.problem:
            return replace(self._advice, complete=True)
        if not may_run:
            return self._advice
        if of_world:
            self._mend_world(of_world.fixes)
            if of_world.finding.cause not in (Cause.NO_WAY, Cause.NO_BEST) and seen.steps:
                self._tell(winner=self._judge(self._own))
        elif seen.algorithm.moves:
            self._treat()
        else:
            self._treat_planner()
        if self._standing.solved and not of_world:
            self._mention_richer_goal()
        return replace(self._advice, complete=True)

    def _mention_richer_goal(self) -> None:
        if not isinstance(self._yardstick, BestPolicy):
            return
        if richer := world_causes.richer_goal(self._seen, self._yardstick, self._progress):
            self._tell(causes=(*self._advice.causes, richer.finding))
            self._mend_world(richer.fixes)

    def _tell(self, **news: object) -> None:
        latest = {each.remedy: each for each in self._tried}
        trials = tuple(sorted(latest.values(), key=lambda each: each.rank))
        self._advice = replace(self._advice, trials=trials, **news)  # type: ignore[arg-type]
        self._publish(self._advice)

    def _describe(self) -> None:
        facts = self._seen, self._yardstick, self._standing, self._progress
        if self._standing.solved and not self._seen.problem:
            self._tell(symptoms=(learned(*facts),))
            return
        seeks = isinstance(self._yardstick, BestPolicy) and self._yardstick.seeks_goal
        cap = short_cap(self._seen, self._progress) if seeks else None
        self._tell(symptoms=tuple(symptoms(*facts)), causes=(cap,) if cap else ())

    def _try(self, some: Sequence[Remedy], steps: int, seeds: int = SEEDS) -> list[Trial]:
        trials = self._bench.try_out(some, steps, seeds)
        self._tried += trials
        self._tell()
        return trials

    def _judge(self, remedy: Remedy, steps: int = 0) -> Trial:
        """Try a remedy on fresh seeds: for the run's own steps, if the budget has room for them."""
        seen, bench = self._seen, self._bench
        if not seen.algorithm.moves:
            return try_planner(seen, bench.examiner(), remedy, self._progress, self._steps)
        steps = min(steps or self._steps, round_up(bench.longest([remedy], 2 * FRESH)))
        seeds = int(np.clip(FRESH // bench.cost(remedy, steps), SEEDS, MOST_SEEDS))
        return bench.try_out([remedy], steps, seeds, fresh=True)[0]

    def _mend_world(self, fixes: Sequence[Fix]) -> None:
        seen, bench = self._seen, self._bench
        for fix in fixes:
            remedy = remedies.changing_world(seen, fix)
            if not seen.algorithm.moves:
                self._tried.append(try_planner(seen, bench.examiner(fix), remedy, self._progress))
                self._tell()
                continue
            most = round_up(bench.longest([remedy], EXTRA / 2))
            steps = min(round_up(max(seen.steps, self._plenty / 64)), most)
            while not self._try([remedy], steps)[0].works and steps < most:
                steps = min(round_up(3 * steps), most)

    def _treat_planner(self) -> None:
        seen, examiner = self._seen, self._bench.examiner()
        self._tell(winner=self._judge(self._own))
        if self._standing.solved:
            return
        own = try_planner(seen, examiner, remedies.for_longer(self._own), self._progress)
        others = [] if own.works else planner_remedies(seen)
        self._tried += [
            own,
            *(try_planner(seen, examiner, each, self._progress) for each in others),
        ]
        self._tell(causes=(planner_finding(seen, own),))
        best = self._advice.trials[0].remedy
        if best.algorithm is seen.algorithm:
            self._tell(winner=self._judge(best))

    def _treat(self) -> None:
        seen = self._seen
        if self._standing.solved and (own := self._judge(self._own)).works:
            self._tried.append(own)
            self._tell(winner=own)
            return
        horizon = max(4 * SLOWER * seen.steps, 4 * self._plenty)
        outlook = look_ahead(seen, horizon, LOOK_AHEAD, self._progress)
        longer = self._try_longer(outlook)
        soon = bool(longer and longer.steps <= SLOWER * seen.steps)
        if longer and soon and not self._advice.causes and not self._standing.solved:
            self._tell(causes=(self._needs_longer(outlook, longer, alone=True),))
        first_round = self._search(longer)
        winner = self._judge(self._best_of(first_round))
        if not (soon or self._advice.causes):
            self._explain(outlook, longer)
        self._recommend(winner)

    def _try_longer(self, outlook: Outlook) -> Trial | None:
        """Return a trial in which the same settings learn, if this very run goes on to learn."""
        if outlook.solved_at is None:
            return None
        most = self._bench.longest([self._own], EXTRA)
        for factor in (1.2, 2, 4):
            if (steps := round_up(factor * outlook.solved_at)) > 1.5 * most:
                break
            if (trial := self._bench.try_out([self._own], steps)[0]).works:
                return replace(trial, remedy=remedies.for_longer(self._own))
        return None

    def _needs_longer(self, outlook: Outlook, longer: Trial, alone: bool) -> Finding:
        return explanations.needs_longer(self._seen, outlook.solved_at or longer.steps, alone)

    def _search(self, longer: Trial | None) -> list[Trial]:
        """Try other settings, at greater lengths until one works. Return those at the first."""
        seen, bench = self._seen, self._bench
        settings = [
            self._own,
            *self._other_gamma(),
            *remedies.other_settings(seen, self._yardstick),
        ]
        # With many settings to try, each gets plenty of steps before all get their turn.
        few = min(self._plenty, bench.longest(settings[:_FEWEST_SETTINGS], ROUND))
        most = round_up(max(bench.longest(settings, ROUND), few))
        if longer:
            self._tried.append(longer)
        further = (longer.steps / 10, longer.steps / 3) if longer else (most / 6, most)
        lengths = [min(self._steps, most)]
        lengths += [round_up(each) for each in further if 1.5 * lengths[0] < each <= most]
        rounds: list[list[Trial]] = []
        for steps in lengths:
            rounds.append(self._round(bench.affordable(settings, steps, ROUND), steps))
            if any(each.works for each in rounds[-1]):
                break
        return rounds[0]

    def _round(self, settings: list[Remedy], steps: int) -> list[Trial]:
        """Try settings at one length. Any that needs another kernel waits until it is needed."""
        schedule = self._own.parameters.get("alpha_schedule")
        falling = [each for each in settings if each.parameters.get("alpha_schedule") == "1/n"]
        later = [] if schedule == "1/n" else falling
        trials = self._try([each for each in settings if each not in later], steps)
        if later and not any(each.solved == 1 and not each.remedy.fix for each in trials):
            trials += self._try(later, steps)
        return trials

    def _other_gamma(self) -> list[Remedy]:
        seen, mdp = self._seen, self._seen.mdp
        if not isinstance(self._yardstick, BestPolicy) or not self._yardstick.seeks_goal:
            return []
        if world_causes.goal_is_faint(seen, self._progress):
            fixes = world_causes.farsighted_fixes(seen, self._progress)[:1]
            return [remedies.changing_world(seen, each, Lever.HIGHER_GAMMA) for each in fixes]
        if mdp.gamma == 1 and not np.median(mdp.reward[~mdp.ends] if not mdp.ends.all() else 1):
            fix = world_causes.gamma_fix(seen, 0.95)
            return [remedies.changing_world(seen, fix, Lever.LOWER_GAMMA)]
        return []

    def _best_of(self, trials: list[Trial]) -> Remedy:
        """Return the best setting for the world as it is. Five seeds often tie, so more decide."""
        ranked = sorted((each for each in trials if not each.remedy.fix), key=lambda t: t.rank)
        finalists = [each.remedy for each in ranked[:_FINALISTS] if each.solved]
        steps = ranked[0].steps
        if len(finalists) > 1:
            seeds = min(int(EXTRA / sum(self._bench.cost(r, steps) for r in finalists)), MOST_SEEDS)
            if seeds > SEEDS:
                ranked = sorted(self._bench.try_out(finalists, steps, seeds), key=lambda t: t.rank)
                finals = {each.remedy: each for each in ranked}
                self._tried = [
                    finals.get(each.remedy, each) if each.steps == steps else each
                    for each in self._tried
                ]
        return ranked[0].remedy

    def _explain(self, outlook: Outlook, longer: Trial | None) -> None:
        facts = self._seen, self._yardstick, outlook, self._progress
        telling = [
            each for each in self._tried if not longer or SLOWER * each.steps <= longer.steps
        ]
        levers = explanations.helpful_levers(telling)
        causes = [*filter(None, (explanations.blame(each, *facts) for each in levers))][:2]
        own_works = any(each.works for each in self._tried if each.remedy is self._own)
        if self._standing.solved:
            lapsing = [each for each in causes if each.cause is Cause.ALPHA_LARGE]
            causes = lapsing if outlook.lapses else []
        elif longer:
            causes = [each for each in causes if each.cause is not Cause.ALPHA_LARGE]
            causes.append(self._needs_longer(outlook, longer, alone=not causes))
        elif own_works:
            causes = [explanations.only_this_run()]
        elif not any(each.works for each in self._tried):
            own_trials, rival = list(self._tried), self._try_other_algorithms()
            last = explanations.struggling(*facts[:2], own_trials, rival, self._progress)
            if last.cause is Cause.METHOD or not causes:
                causes.append(last)
        elif not causes:
            causes = [explanations.other_settings_work()]
        self._tell(causes=tuple(causes))

    def _try_other_algorithms(self) -> Trial | None:
        """Return a trial in which one of them learns."""
        rivals = remedies.other_algorithms(self._seen, self._yardstick)
        if not rivals:
            return None
        most = round_up(self._bench.longest(rivals, EXTRA))
        lengths = {min(round_up(each), most) for each in (self._plenty / 6, self._plenty, most)}
        trials = (trial for steps in sorted(lengths) for trial in self._try(rivals, steps))
        return next((each for each in trials if each.works), None)

    def _recommend(self, winner: Trial) -> None:
        """Put what fresh seeds make of the best remedies in place of what their own seeds did."""
        if all(each.steps <= winner.steps for each in self._tried if each.remedy is winner.remedy):
            self._tried.append(winner)
        self._tell(winner=winner)
        for _ in range(_MOST_JUDGED):
            best = self._advice.trials[0]
            if best.fresh or not best.works:
                break
            self._tried.append(self._judge(best.remedy, best.steps))
            self._tell()
        # Five seeds flatter whichever setting they pick, so the lead goes to one that was judged.
        trials = self._advice.trials
        if judged := next((each for each in trials if each.fresh and each.solved > 0.5), None):
            rest = (each for each in trials if each is not judged)
            self._advice = replace(self._advice, trials=(judged, *rest))
