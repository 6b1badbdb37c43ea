"""The search for a remedy: which to try, for how long, and which one wins."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gridstudio.core.progress import Progress
from gridstudio.studies.advice import remedies, world_causes
from gridstudio.studies.advice.budget import EXTRA, FRESH, ROUND, round_up
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.planners import planner_remedies, try_planner
from gridstudio.studies.advice.remedies import Lever, Remedy
from gridstudio.studies.advice.representations import other_representations
from gridstudio.studies.advice.stalling import SLOWER, plenty_of_steps
from gridstudio.studies.advice.standing import BestPolicy, Yardstick
from gridstudio.studies.advice.trials import MOST_SEEDS, SEEDS, Trial, TrialRunner, rank
from gridstudio.world.notes import Fix

_FEWEST_SETTINGS, _FINALISTS, _MOST_JUDGED = 6, 4, 2


class RemedySearch:
    """Seeks settings that learn in `steps`. It calls `grew` whenever `tried` has grown."""

    def __init__(
        self,
        seen: Observation,
        yardstick: Yardstick,
        steps: int,
        progress: Progress,
        grew: Callable[[], object],
    ) -> None:
        self._seen, self._yardstick, self._steps = seen, yardstick, steps
        self._progress, self._grew = progress, grew
        self._runner, self._plenty = TrialRunner(seen, progress), plenty_of_steps(seen.mdp)
        self.own = remedies.unchanged(seen)
        self.tried: list[Trial] = []

    @property
    def ranking(self) -> tuple[Trial, ...]:
        """The latest trial of each remedy, the best first."""
        ranked = sorted({each.remedy: each for each in self.tried}.values(), key=rank)
        # Five seeds flatter whichever setting they pick, so the lead goes to one that was judged.
        lead = [each for each in ranked if each.fresh and each.solved > 0.5][:1]
        return *lead, *(each for each in ranked if each not in lead)

    def add(self, *trials: Trial) -> None:
        self.tried += trials
        self._grew()

    def judge(self, remedy: Remedy, steps: int = 0) -> Trial:
        """Try a remedy on fresh seeds: for the steps that are sought, as far as the budget goes."""
        seen, bench = self._seen, self._runner
        if not seen.algorithm.moves:
            return try_planner(seen, bench.examiner(), remedy, self._progress, self._steps)
        steps = min(steps or self._steps, round_up(bench.longest([remedy], 2 * FRESH)))
        seeds = int(np.clip(FRESH // bench.cost(remedy, steps), SEEDS, MOST_SEEDS))
        return bench.try_out([remedy], steps, seeds, fresh=True)[0]

    def judge_the_best(self) -> None:
        """Put what fresh seeds make of the best remedies in place of what their own seeds did."""
        for _ in range(_MOST_JUDGED):
            best = min(self.ranking, key=rank, default=None)
            if best is None or best.fresh or not best.works or not best.remedy.algorithm.moves:
                return
            self.add(self.judge(best.remedy, best.steps))

    def try_longer(self, solved_at: int) -> Trial | None:
        """Return a trial in which the same settings learn, in not many more steps than these."""
        most = self._runner.longest([self.own], EXTRA)
        for factor in (1.2, 2, 4):
            if (steps := round_up(factor * solved_at)) > 1.5 * most:
                break
            if (trial := self._runner.try_out([self.own], steps)[0]).works:
                self.add(longer := replace(trial, remedy=remedies.for_longer(self.own)))
                return longer
        return None

    def try_settings(self, longer: Trial | None) -> Trial:
        """Try other settings, for longer until one works. Return the winner at the first length."""
        bench, others = self._runner, remedies.other_settings(self._seen, self._yardstick)
        settings = [self.own, *self._other_gamma(), *others]
        # With many settings to try, each gets plenty of steps before all get their turn.
        few = min(self._plenty, bench.longest(settings[:_FEWEST_SETTINGS], ROUND))
        most = round_up(max(bench.longest(settings, ROUND), few))
        steps = min(self._steps, most)
        trials = self._round(bench.affordable(settings, steps, ROUND), steps)
        winner = self.judge(self._play_off(trials))
        self.add(winner)
        for length in (longer.steps / 10, longer.steps / 3) if longer else (most / 6, most):
            if 1.5 * steps < min(length, most) and not any(each.works for each in trials):
                steps = min(round_up(length), most)
                trials = self._round(bench.affordable(settings, steps, ROUND), steps)
        return winner

    def try_other_algorithms(self) -> Trial | None:
        """Return a trial in which one of them learns."""
        rivals = remedies.other_algorithms(self._seen, self._yardstick)
        if not rivals:
            return None
        most = round_up(self._runner.longest(rivals, EXTRA))
        lengths = {min(round_up(each), most) for each in (self._plenty / 6, self._plenty, most)}
        trials = (trial for steps in sorted(lengths) for trial in self._try(rivals, steps))
        return next((each for each in trials if each.works), None)

    def try_other_representations(self) -> list[Trial]:
        """Return their last trials: at the length that is sought, or longer until one works."""
        others = other_representations(self._seen, self._yardstick)
        if not others:
            return []
        most = round_up(self._runner.longest(others, ROUND))
        lengths = (max(each, self._steps) for each in (0, self._plenty / 6, self._plenty))
        for steps in sorted({min(round_up(each), most) for each in lengths}):
            trials = self._try(others, steps)
            if any(each.works for each in trials):
                break
        return trials

    def try_fixes(self, fixes: Sequence[Fix]) -> None:
        """Try each change of the world: alone, and with the other settings that it may call for."""
        seen, bench = self._seen, self._runner
        for fix in fixes:
            alone, examiner = remedies.changing_world(seen, fix), bench.examiner(fix)
            if not seen.algorithm.moves:
                self.add(try_planner(seen, examiner, alone, self._progress))
                continue
            yardstick = examiner.yardstick(examiner.compiled, 0, self._progress)
            others = remedies.other_settings(seen, yardstick)[:_FEWEST_SETTINGS]
            settings = [remedies.with_fix(each, fix) for each in others]
            most = round_up(bench.longest([alone, *settings], ROUND / len(fixes)))
            steps = min(round_up(max(self._steps, self._plenty / 64)), most)
            while not self._try([alone], steps)[0].works:
                if any(each.works for each in self._try(settings, steps)) or steps == most:
                    break
                steps = min(round_up(4 * steps), most)

    def try_planners(self) -> Trial:
        """Return how a planner ends as it is. If that is late or wrong, try others too."""
        seen, examiner = self._seen, self._runner.examiner()
        self.add(own := try_planner(seen, examiner, remedies.for_longer(self.own), self._progress))
        if not own.works or own.steps > SLOWER * seen.steps:
            for remedy in planner_remedies(seen):
                self.add(try_planner(seen, examiner, remedy, self._progress))
        return own

    def _try(self, settings: Sequence[Remedy], steps: int) -> list[Trial]:
        trials = self._runner.try_out(settings, steps)
        self.add(*trials)
        return trials

    def _round(self, settings: list[Remedy], steps: int) -> list[Trial]:
        """Try settings at one length, and then the most promising one with each of the rest."""
        # A falling α has a kernel of its own, which is not compiled until it is needed.
        steady = self.own.parameters.get("alpha_schedule") != "1/n"
        later = [e for e in settings if steady and e.parameters.get("alpha_schedule") == "1/n"]
        trials = self._try([each for each in settings if each not in later], steps)
        if not any(each.solved == 1 and not each.remedy.fix for each in trials):
            trials += self._try(later, steps)
        best, *rest = sorted((each for each in trials if not each.remedy.fix), key=rank)
        promising = best.solved or best.typical.shortfall < min(trials[0].typical.shortfall, 1)
        if promising and best.solved < 1 and best.remedy is not self.own:
            mixes = remedies.mixtures(self.own, best.remedy, [each.remedy for each in rest])
            trials += self._try(self._runner.affordable(mixes, steps, EXTRA), steps)
        return trials

    def _play_off(self, trials: list[Trial]) -> Remedy:
        """Return the best setting for the world as it is. Five seeds often tie, so more decide."""
        ranked = sorted((each for each in trials if not each.remedy.fix), key=rank)
        finalists, steps = [e.remedy for e in ranked[:_FINALISTS] if e.solved], ranked[0].steps
        cost = sum(self._runner.cost(each, steps) for each in finalists)
        if len(finalists) > 1 and (seeds := min(int(EXTRA / cost), MOST_SEEDS)) > SEEDS:
            ranked = sorted(self._runner.try_out(finalists, steps, seeds), key=rank)
            self.tried = [each for each in self.tried if each.remedy not in finalists]
            self.add(*ranked)
        return ranked[0].remedy

    def _other_gamma(self) -> list[Remedy]:
        seen, mdp = self._seen, self._seen.mdp
        if not isinstance(self._yardstick, BestPolicy) or not self._yardstick.seeks_goal:
            return []
        if world_causes.goal_is_faint(seen, self._progress):
            fixes = world_causes.farsighted_fixes(seen, self._progress)[:1]
            return [remedies.changing_world(seen, each, Lever.HIGHER_GAMMA) for each in fixes]
        steps = mdp.reward[~mdp.ends]
        if mdp.gamma == 1 and 2 * np.count_nonzero(steps) < len(steps):
            fix = world_causes.gamma_fix(seen, 0.95)
            return [remedies.changing_world(seen, fix, Lever.LOWER_GAMMA)]
        return []
