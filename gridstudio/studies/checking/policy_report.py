"""What a policy earns and where it goes wrong, in words."""

import math

import numpy as np

from gridstudio.core.arrays import Mask
from gridstudio.core.numbers import digits_apart
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.policies import share_evenly
from gridstudio.runs.decisions import Decisions, WrongDecision, place_label
from gridstudio.world.edits import World

_SPELT_OUT = 5


def policy_verdict(decisions: Decisions) -> str:
    earned, best = decisions.exact.start_value, decisions.optimum.start_value
    if best is None:
        return tr("No policy has a finite return from the start here, so none is optimal.")
    if decisions.optimal:
        return tr("Your policy is optimal: it earns {best:.4g}.", best=best + 0)
    if earned is None:
        return tr(
            "Your policy is not optimal: it may never end an episode, and its return has no "
            "finite value. The best earns {best:.4g}.",
            best=best + 0,
        )
    digits = digits_apart(earned, best, 4, 12)
    if digits is None:
        return tr(
            "Your policy is not optimal: it goes wrong on the way, though γ hides the loss from "
            "the start, where it earns {best:.4g}.",
            best=best + 0,
        )
    return tr(
        "Your policy is not optimal: it earns {earned}, and the best earns {best}.",
        earned=f"{earned + 0:.{digits}g}",
        best=f"{best + 0:.{digits}g}",
    )


def decision_lines(decisions: Decisions, world: World, most: int = _SPELT_OUT) -> list[str]:
    """Return a count of the wrong decisions on the way, and a line for each of the costliest."""
    count = np.count_nonzero(decisions.wrong.any(axis=1))
    if not count:
        return []
    fields = {"count": count, "states": np.count_nonzero(decisions.on_the_way)}
    if count <= most:
        heading = tr("Wrong decisions on the way: {count:,} of {states:,}.", **fields)
    else:
        heading = tr(
            "Wrong decisions on the way: {count:,} of {states:,}. These cost the most:", **fields
        )
    return [heading, *(f"  {_line(each, world)}" for each in decisions.listed(world, most))]


def _line(decision: WrongDecision, world: World) -> str:
    fields = {
        "place": decision.place,
        "action": world.action_label(decision.action),
        "best": " / ".join(map(world.action_label, decision.best)),
        "cost": f"{decision.cost:.3g}" if math.isfinite(decision.cost) else "∞",
    }
    if decision.chance < 1:
        return tr(
            "In state {place} it may take {action}; the best is {best}. That costs {cost} each "
            "time.",
            **fields,
        )
    return tr(
        "In state {place} it takes {action}; the best is {best}. That costs {cost} each time.",
        **fields,
    )


def loop_remarks(decisions: Decisions, world: World) -> list[str]:
    if decisions.optimal is not False or decisions.trapped is None:
        return []
    place = place_label(world, decisions.trapped)
    return [tr("From state {place} it goes round for ever, and no episode ends.", place=place)]


def tie_remarks(decisions: Decisions, greedy: Mask, world: World, progress: Progress) -> list[str]:
    """Return a remark if taking the first of the `greedy` actions earns something else."""
    mdp = decisions.optimum.mdp
    first = share_evenly(mdp, (greedy | ~greedy.any(axis=1, keepdims=True)) & mdp.allowed) > 0
    first &= first.cumsum(axis=1) == 1
    if decisions.optimal is None or (first == (decisions.policy > 0))[decisions.on_the_way].all():
        return []
    argmax = Decisions.of(decisions.optimum, share_evenly(mdp, first), progress)
    earned, shared = argmax.exact.start_value, decisions.exact.start_value
    if earned == shared or (None not in (earned, shared) and np.isclose(earned or 0, shared or 0)):
        return []
    order = ", ".join(map(world.action_label, range(min(mdp.actions, 9))))
    ties = tr("Actions that tie count as equally likely.")
    if earned is None:
        text = tr(
            "Taking the first of them in the order {order}, as np.argmax does, may never end an "
            "episode.",
            order=order,
        )
    else:
        text = tr(
            "Taking the first of them in the order {order}, as np.argmax does, earns {earned:.4g}.",
            order=order,
            earned=earned + 0,
        )
    return [f"{ties} {text}"]
