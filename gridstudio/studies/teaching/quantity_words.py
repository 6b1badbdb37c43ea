"""A quantity in a few words, for a student who is told what it must come to."""

from gridstudio.core.text import later, tr
from gridstudio.studies.teaching.lesson import Quantity
from gridstudio.studies.teaching.quantities import needs_run

_PHRASES = {
    "states": later("the number of states"),
    "nonterminal": later("the number of states that are not terminal"),
    "area": later("the number of cells that are not floor"),
    "chance": later("the probability that {place} leads to {to}"),
    "return": later("the return of {actions} from {place}"),
    "value": later("the exact value of {place}"),
    "end_chance": later("the probability that the optimal policy ends the episode from {place}"),
    "learned": later("the learned value of {place}"),
    "update": later("the result of the next update"),
    "mean_return": later("the mean return of an episode"),
    "mean_steps": later("the mean length of an episode"),
    "greedy_return": later("the greedy policy's value at {place}"),
    "error": later("the root mean square error"),
    "nonzero": later("the number of states whose value is not 0"),
    "episodes": later("the number of episodes or sweeps"),
    "largest": later("the largest learned value"),
    "moved": later("the number of states that the next step moves"),
    "weights": later("the number of weights"),
    "weight": later("the weight of feature {feature}"),
    "best_fit": later("the best fit's value of {place}"),
    "td_limit": later("the TD limit's value of {place}"),
    "best_fit_error": later("the error of the best fit"),
    "td_limit_error": later("the error of the TD limit"),
    "weighted_error": later("the error, weighted by visits"),
    "loss": later("the loss"),
}
_POLICIES = {
    "random": later("random policy"),
    "painted": later("painted policy"),
    "best-exploring": later("best ε-greedy policy"),
}


def in_words(quantity: Quantity) -> str:
    world, state, action = quantity.world, quantity.state, quantity.action
    place = tr("the start") if state is None else world.state_label(state)
    phrase = tr(
        _PHRASES.get(quantity.kind, quantity.kind),
        place=place if action is None else f"[{place}, {world.action_label(action)}]",
        to="" if quantity.to is None else world.state_label(quantity.to),
        actions=", ".join(map(world.action_label, quantity.actions)),
        feature=f"{quantity.feature}{'' if action is None else f', {world.action_label(action)}'}",
    )
    details = [tr(_POLICIES[quantity.policy])] if quantity.policy in _POLICIES else []
    details += [f"ε = {quantity.epsilon:g}"] if quantity.epsilon else []
    details += _run_details(quantity) if needs_run(quantity) else []
    return f"{phrase} ({', '.join(details)})" if details else phrase


def _run_details(quantity: Quantity) -> list[str]:
    algorithm, _, seed = quantity.learner
    details = [tr(algorithm.title)]
    if quantity.steps is not None:
        details.append(tr("steps: {count:,}", count=quantity.steps))
    if quantity.episodes is not None:
        text = later("episodes: {count:,}") if algorithm.moves else later("sweeps: {count:,}")
        details.append(tr(text, count=quantity.episodes))
    if quantity.skip:
        details.append(tr("without the first {count:,}", count=quantity.skip))
    if quantity.runs > 1:
        details.append(tr("mean of {count:,} runs", count=quantity.runs))
    return [*details, tr("seed {seed}", seed=seed)] if algorithm.moves else details
