"""Why a run has stalled. A setting is blamed only if changing it was seen to help."""

from collections.abc import Sequence

import numpy as np

from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import ConvergesTo
from gridstudio.engine.parts.monte_carlo import BackwardPass
from gridstudio.mdp.policies import uniform
from gridstudio.studies.advice.budget import round_up
from gridstudio.studies.advice.findings import Cause, Finding, places_of
from gridstudio.studies.advice.forecast import Forecast
from gridstudio.studies.advice.observation import MidRunChange, Observation
from gridstudio.studies.advice.remedies import Lever
from gridstudio.studies.advice.standing import BestPolicy, ExactValues, Yardstick, states_met
from gridstudio.studies.advice.symptoms import most_wrong
from gridstudio.studies.advice.trials import Trial, rank
from gridstudio.studies.advice.world_causes import hidden_goal

_SMALL = 0.05  # for α or ε
# An action is neglected if the busiest one has been tried this many times as often.
_NEGLECT = 50
_LOST = 0.1  # a chance of reaching the goal
_CHANGES = {
    "gamma": later("γ was changed at step {step:,}."),
    "world": later("The world was changed at step {step:,}."),
    "settings": later("Its settings were changed at step {step:,}."),
}


def helpful_levers(trials: Sequence[Trial]) -> list[Lever]:
    """Return the levers that the best of these remedies could not have done without."""
    own = {each.steps: each for each in trials if not each.remedy.levers}
    helping = [each for each in trials if _helps(each, own.get(each.steps))]
    needed = [
        trial
        for trial in sorted(helping, key=rank)
        if not any(
            other.remedy.levers < trial.remedy.levers and other.works >= trial.works
            for other in helping
        )
    ]
    levers = (lever for trial in needed for lever in Lever if lever in trial.remedy.levers)
    return list(dict.fromkeys(levers))


def _helps(trial: Trial, own: Trial | None) -> bool:
    if own is None or trial.remedy.algorithm is not own.remedy.algorithm or own.works:
        return False
    # Where noise keeps every setting from the best, coming much nearer counts too.
    nearer = trial.typical.shortfall < min(own.typical.shortfall / 3, 0.25) and not own.solved
    quieter = trial.remedy.levers == {Lever.LOWER_ALPHA}
    # So does getting somewhere, if the run's own settings get nowhere.
    finds = own.typical.goal_chance < _LOST and own.typical.shortfall > 0.9
    finds = finds and trial.typical.shortfall < 0.6
    bolder = Lever.EXPLORE in trial.remedy.levers
    works = trial.works and trial.solved >= own.solved + 0.4
    return works or (quieter and nearer) or (bolder and finds)


def blame(
    lever: Lever, seen: Observation, yardstick: Yardstick, forecast: Forecast, progress: Progress
) -> Finding | None:
    """Return the finding that a helpful lever points to, if the run itself bears it out."""
    if lever is Lever.LOWER_ALPHA:
        return _alpha_too_large(seen, yardstick, forecast)
    if lever is Lever.HIGHER_ALPHA:
        return _alpha_too_small(seen)
    if lever is Lever.EXPLORE and isinstance(yardstick, BestPolicy):
        return _explores_too_little(seen, yardstick, progress)
    if lever is Lever.HIGHER_GAMMA:
        return hidden_goal(seen, progress)
    if lever is Lever.LOWER_GAMMA:
        text = tr("With γ = 1 and steps that cost nothing, a detour looks as good as the way on.")
        return Finding(Cause.GAMMA_ONE, tr("Nothing makes it hurry"), text)
    if lever is Lever.LONGER_CAP and 2 * seen.recent_cuts >= seen.recent_episodes:
        text = tr("Episodes of {cap:,} steps seldom get far enough to teach it.", cap=seen.cap)
        return Finding(Cause.CAP_SHORT, tr("The step cap is too short"), text)
    return None


def needs_longer(seen: Observation, forecast: Forecast, alone: bool) -> Finding:
    text = tr(
        "With the same settings it learns by about step {needed:,}. It has made {steps:,}.",
        needed=forecast.solved_at,
        steps=seen.steps,
    )
    title = tr("It only needs longer") if alone else tr("It would get there in the end")
    return Finding(Cause.LONGER, title, text)


def old_table(change: MidRunChange, forecast: Forecast) -> Finding:
    sentences = [
        tr(_CHANGES[change.of], step=change.step),
        tr("The table still holds what it learned before that. New runs do learn, so begin again."),
    ]
    if forecast.solved_at is not None:
        sentences.append(
            tr("Left to run, this one recovers by about step {step:,}.", step=forecast.solved_at)
        )
    return Finding(Cause.OLD_TABLE, tr("Its table is from before a change"), " ".join(sentences))


def only_this_run() -> Finding:
    text = tr(
        "New runs with the same settings do learn. This one was unlucky, or is held back by what "
        "it learned before a change."
    )
    return Finding(Cause.THIS_RUN, tr("Only this run is stuck"), text)


def lapsing(seen: Observation, forecast: Forecast) -> Finding:
    return Finding(
        Cause.LAPSES,
        tr("It learns, and loses it again"),
        tr("Left to run, it has the answer at times, but its entries never come to rest."),
        places_of(seen.compiled, forecast.wavering),
        tr("Marked: where the greedy action keeps changing."),
    )


def overflowing(seen: Observation) -> Finding:
    text = tr("Its updates overshoot, and each error makes the next one larger.")
    if not seen.representation.is_table:
        text += " " + tr("With shared weights, one update can move an estimate by many times α δ.")
    if seen.config.parameters.get("trace") == "accumulating":
        text += " " + tr("Accumulating traces can multiply α many times over.")
    return Finding(Cause.SETTINGS, tr("These settings are unstable"), text)


def other_settings_work() -> Finding:
    text = tr(
        "With them it did not learn reliably in the steps that were tried. With others it did."
    )
    return Finding(Cause.SETTINGS, tr("These settings do not suit this world"), text)


def struggling(
    seen: Observation,
    yardstick: Yardstick,
    tried: Sequence[Trial],
    rival: Trial | None,
    progress: Progress,
) -> Finding:
    """Return why no setting worked.

    The method is blamed only if a `rival` learned, in no more steps than the method was given.
    """
    longest = max(each.steps for each in tried)
    text = tr(
        "No setting that was tried for it learned reliably, in up to {steps:,} steps.",
        steps=longest,
    )
    near_miss = any(each.solved > 0.5 for each in tried)
    if rival and rival.steps <= longest and not near_miss:
        title = tr("{algorithm} struggles here", algorithm=tr(seen.algorithm.title))
        weakness = _weakness(seen, yardstick, progress)
        return Finding(Cause.METHOD, title, f"{weakness} {text}".strip())
    episode = yardstick.steps(yardstick.policy, progress)
    if near_miss:
        more = tr("Some learn on most seeds, so it is partly a matter of luck.")
    elif not seen.algorithm.controls and 100 * episode > longest:
        more = tr(
            "Under this policy an episode takes about {steps:,} steps, and values need many "
            "episodes.",
            steps=round_up(episode),
        )
    else:
        more = tr("There was no time to try it for longer, which may be all that it needs.")
    return Finding(Cause.UNTOLD, tr("Nothing that was tried is enough"), f"{text} {more}")


def _weakness(seen: Observation, yardstick: Yardstick, progress: Progress) -> str:
    algorithm = seen.algorithm
    if algorithm.is_users:
        return tr("A built-in learner does learn this world, so look at the code's update.")
    if algorithm.accepts("sampling"):
        return tr(
            "It learns only from the end of an episode, back to the last move that was not "
            "greedy. On a long route, next to nothing gets back to the start."
        )
    if issubclass(algorithm.state, BackwardPass) or algorithm.accepts("baseline"):
        text = tr(
            "It learns only when an episode is over, and credits each move with all that followed."
        )
        if isinstance(yardstick, BestPolicy):
            wandering = yardstick.steps(uniform(seen.mdp), progress)
            if wandering > 10 * yardstick.best_steps:
                return (
                    text
                    + " "
                    + tr(
                        "Here a random walk takes about {steps:,} steps, so one move's part in the "
                        "return is lost in the noise of all the others.",
                        steps=round_up(wandering),
                    )
                )
        return text + " " + tr("Such returns vary far more than one step's reward does.")
    if algorithm.accepts("planning_steps") and not seen.mdp.repeatable:
        return tr(
            "Its model keeps only the last outcome of each action, and here outcomes are left to "
            "chance. So it plans with a world that is not this one."
        )
    if algorithm.accepts("simulations"):
        return tr("It searches afresh at each move, and its random rollouts see little of the way.")
    if algorithm.accepts("policy_alpha"):
        return tr("It makes whatever has paid so far more likely, and soon tries little else.")
    if algorithm.converges_to is ConvergesTo.BEST_SOFT_POLICY:
        return tr("Its targets include its own random moves, which blur small differences.")
    return ""


def _alpha_too_large(seen: Observation, yardstick: Yardstick, forecast: Forecast) -> Finding | None:
    if isinstance(yardstick, ExactValues):
        states, marks = most_wrong(seen, yardstick), tr("Marked: where most of the error is.")
    else:
        states, marks = forecast.wavering, tr("Marked: where the greedy action keeps changing.")
    if not states.any():
        return None
    text = tr(
        "With α = {alpha}, an entry follows its last few targets, and here those vary by chance. "
        "So the values never settle, however long it runs.",
        alpha=number(seen.number("alpha")),
    )
    title = tr("α is too large for this noise")
    return Finding(Cause.ALPHA_LARGE, title, text, places_of(seen.compiled, states), marks)


def _alpha_too_small(seen: Observation) -> Finding | None:
    steady = seen.config.parameters.get("alpha_schedule", "constant") == "constant"
    if not steady:
        text = tr("α falls so fast that the entries stop moving before they are right.")
    elif seen.number("alpha") < _SMALL:
        text = tr(
            "With α = {alpha}, an update hardly moves an entry.", alpha=number(seen.number("alpha"))
        )
    else:
        return None
    return Finding(Cause.ALPHA_SMALL, tr("α is too small"), text)


def _explores_too_little(seen: Observation, best: BestPolicy, progress: Progress) -> Finding | None:
    tries = np.where(best.exact.best, seen.visits, 0).max(axis=1)
    on_route = states_met(seen.mdp, best.policy, progress)
    neglected = on_route & (tries * _NEGLECT < seen.visits.max())
    neglected |= on_route & (tries == 0)
    if not neglected.any():
        return None
    text = tr(
        "It keeps to what it knows. Its favourite action has {most:,} tries, and one that the "
        "best policy takes has {fewest:,}.",
        fewest=int(tries[neglected].min()),
        most=int(seen.visits.max()),
    )
    title = tr("It explores too little")
    by_epsilon = seen.config.parameters.get("exploration", "epsilon-greedy") == "epsilon-greedy"
    if by_epsilon and seen.algorithm.accepts("epsilon"):
        epsilon = number(seen.number("epsilon"))
        if seen.number("epsilon") < _SMALL:
            title = tr("ε = {epsilon} is too small: it explores too little", epsilon=epsilon)
        else:
            title = tr("With ε = {epsilon} it explores too little", epsilon=epsilon)
    marks = tr("Marked: where it has hardly tried the best action.")
    return Finding(Cause.EXPLORES_LITTLE, title, text, places_of(seen.compiled, neglected), marks)
