"""When the features are why a run does not learn, and which others to try."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.arrays import Floats, Mask, row_max
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.representation import PARAMETERS, RATES, TABULAR
from gridstudio.mdp.features import usual_block
from gridstudio.mdp.policies import share_evenly, soften
from gridstudio.runs.four_maps import Moment, four_maps
from gridstudio.studies.advice.findings import Cause, Finding, places_of
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.remedies import Lever, Remedy, other_algorithms, suited_to_world
from gridstudio.studies.advice.standing import BestPolicy, Reading, Yardstick, states_met
from gridstudio.studies.advice.symptoms import largest
from gridstudio.studies.advice.trials import Trial

# The learners that settle where TD(0) does.
_LIKE_TD0 = ("td0", "off-policy-td", "tdc", "lstd")
# The best policy explores this much while its Q is fitted, so that every action has some weight.
_EXPLORING = 0.2


def limit_of_prediction(
    seen: Observation, yardstick: Yardstick, progress: Progress
) -> Finding | None:
    """Return the finding that no step size could let a predictor with these features learn."""
    if seen.algorithm.controls or seen.representation.is_table or seen.representation.is_network:
        return None
    try:
        maps = four_maps(Moment.of(seen.resumed(progress)), progress=progress)
    except InputError:
        return None
    truth, best, td = maps.truth.estimates, maps.best.estimates, maps.td.estimates
    if truth is None or best is None or maps.fitter is None:
        return None
    shares = maps.fitter.shares
    is_like_td0 = seen.algorithm.name in _LIKE_TD0 and not seen.algorithm.is_users
    if is_like_td0 and maps.td.diverges:
        text = tr(
            "It shares weights between states, learns from its own estimates, and follows another "
            "policy than the one that it values. Here those three together drive the weights "
            "away, however small α is."
        )
        return Finding(Cause.DIVERGES, tr("TD diverges with these features"), text)

    def marked(estimates: Floats) -> Mask:
        return largest(np.nan_to_num((estimates - truth)[:, 0] ** 2) * shares)

    marks = tr("Marked: where most of that error is.")
    at_best = yardstick.measure(Reading(best[:, 0], shares), progress)
    if not at_best.solved:
        text = tr(
            "Even the best weights are {share:.0%} off the exact values. No setting and no number "
            "of steps can do better than that.",
            share=at_best.shortfall,
        )
        title = tr("These features cannot hold the exact values")
        return Finding(Cause.FEATURES, title, text, places_of(seen.compiled, marked(best)), marks)
    if not is_like_td0 or td is None:
        return None
    if (settled := yardstick.measure(Reading(td[:, 0], shares), progress)).solved:
        return None
    text = tr(
        "The best weights are {best:.0%} off the exact values, but those where TD(0) settles are "
        "{share:.0%} off, however small α is.",
        best=at_best.shortfall,
        share=settled.shortfall,
    )
    title = tr("With these features, TD settles in the wrong place")
    return Finding(Cause.FEATURES, title, text, places_of(seen.compiled, marked(td)), marks)


def blame_representation(
    seen: Observation, yardstick: Yardstick, others: Sequence[Trial], progress: Progress
) -> Finding | None:
    """Return why no setting worked with this representation, given the trials of `others`."""
    misled = _misled(seen, yardstick, progress) if isinstance(yardstick, BestPolicy) else None
    if misled is not None:
        text = tr(
            "Fitted to the optimal Q itself, they give a policy that falls short: states that "
            "need different actions share their weights. No setting that was tried made up for it."
        )
        marks = tr("Marked: where on the best route that fit takes a worse action.")
        title = tr("These features are too coarse for a good policy")
        return Finding(Cause.FEATURES, title, text, places_of(seen.compiled, misled), marks)
    if not any(each.works for each in others):
        return None
    text = tr(
        "With it, no setting that was tried learned reliably. With another representation, it "
        "did. Where states share weights, what is learned in one can undo what was in another."
    )
    return Finding(Cause.FEATURES, tr("The representation holds it back"), text)


def _misled(seen: Observation, best: BestPolicy, progress: Progress) -> Mask | None:
    """Return where the best fit to the optimal Q goes wrong, if its greedy policy fails."""
    from gridstudio.mdp.fit import Fitter

    if seen.representation.is_network or not seen.algorithm.state.by_action:
        return None
    mdp = seen.mdp
    try:
        features = seen.representation.features_in(mdp)
        behaviour = soften(mdp, best.policy, _EXPLORING)
        fit = Fitter(mdp, features, behaviour, True, progress).best(best.exact.q)
    except InputError:
        return None
    q = np.where(mdp.allowed, fit.estimates, -np.inf)
    greedy = q >= row_max(q)[:, None] - 1e-9 * np.abs(fit.estimates).max()
    if best.measure(Reading(share_evenly(mdp, greedy)), progress).solved:
        return None
    wrong: Mask = (greedy & ~best.exact.best).any(axis=1) & states_met(mdp, best.policy, progress)
    return wrong


def other_representations(seen: Observation, yardstick: Yardstick) -> list[Remedy]:
    """Return the same learner with a table and with finer features, at step sizes that suit."""
    algorithm, found = seen.algorithm, []
    if not algorithm.accepts("features"):
        return other_algorithms(seen, yardstick)
    choices = [(algorithm, *each) for each in _other_features(seen)]
    if algorithm.name == "off-policy-td" and not algorithm.is_users:
        choices.append((ALGORITHMS["tdc"], tr(ALGORITHMS["tdc"].title), {}))
    for learner, title, changes in choices:
        values = _with_usual_rates(learner, {**seen.config.parameters, **changes})
        try:
            learner.check(seen.origin.mdp, values)
        except InputError:
            continue
        found.append(usual := Remedy(title, learner, values, frozenset([Lever.OTHER])))
        found += suited_to_world(usual, seen, yardstick)
    return found


def _with_usual_rates(algorithm: Algorithm, values: Mapping[str, Value]) -> dict[str, Value]:
    ignored = {each.name for each in PARAMETERS if not each.matters(values)} | set(RATES)
    kept = {name: each for name, each in values.items() if name not in ignored}
    return algorithm.resolve({name: kept[name] for name in kept if algorithm.accepts(name)})


def _other_features(seen: Observation) -> Iterator[tuple[str, dict[str, Value]]]:
    own = seen.representation
    yield tr("a table in place of shared weights"), {"features": TABULAR}
    if own.order is not None:
        order = max(2 * own.order, 2)
        yield tr("finer features: order {order}", order=order), {"order": order}
    elif own.block is not None:
        block = (own.block or usual_block(seen.mdp, tiled=own.features == "tiles")) // 2
        if block > 1:
            yield tr("finer features: blocks of {block}", block=block), {"block": block}
