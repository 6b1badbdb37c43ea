"""The rules of a world: what it pays and how it moves."""

from dataclasses import dataclass, make_dataclass, replace
from typing import TYPE_CHECKING, Any

from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.parameters import Parameter, Value, parse_all
from gridstudio.core.text import later, tr
from gridstudio.world.cells import Kind

_REWARD_RULES = {kind.reward_rule: kind.traits.reward for kind in Kind if kind.traits.reward}

if TYPE_CHECKING:
    _CellRewards = object
else:
    # The fields `goal_reward`, `pit_reward` and so on.
    _fields = [(name, float | None, rule.default) for name, rule in _REWARD_RULES.items()]
    _CellRewards = make_dataclass("_CellRewards", _fields, frozen=True, kw_only=True)


@dataclass(frozen=True)
class Rules(_CellRewards):
    """A world's rules, by default those of a new one. A reward of None is unset, not 0."""

    gamma: float = 1.0
    step_reward: float = -1.0
    bump_reward: float | None = None
    moves: str = "four"
    diagonal_cost: float = 1.0
    slip: float = 0.0
    slip_to: str = "sideways"
    gusts: bool = False
    flowers: str = "once"
    pay: str = "arriving"
    endless: bool = False
    reward_sd: float = 0.0

    def changed(self, /, **settings: Any) -> "Rules":
        """These rules with some replaced, given as values or as text, and validated."""
        parsed: dict[str, Any] = parse_all(RULES, settings, tr("A world"))
        return replace(self, **parsed)

    def reward_of(self, kind: Kind) -> float | None:
        """What a cell of this kind pays, or None if that is the step reward."""
        return getattr(self, kind.reward_rule, None)

    def as_dict(self) -> dict[str, Value]:
        return {rule.name: getattr(self, rule.name) for rule in RULES}


def _rule(name: str, label: str, help: str, **details: Any) -> Parameter:
    return Parameter(name, label, help, getattr(Rules, name), **details)


def _reward(name: str, label: str, help: str, optional: bool = True, **details: Any) -> Parameter:
    return _rule(name, label, help, low=-MAX_REWARD, high=MAX_REWARD, optional=optional, **details)


RULES = (
    _rule(
        "gamma",
        later("Discount γ"),
        later("What a reward is worth for each step of delay: 0 cares only for now, 1 waits."),
        low=0,
        high=1,
    ),
    _reward(
        "step_reward",
        later("Step reward"),
        later("Paid for any step that earns no other reward."),
        optional=False,
    ),
    *(
        _reward(name, rule.label, rule.help, advanced=rule.advanced)
        for name, rule in _REWARD_RULES.items()
    ),
    _reward(
        "bump_reward",
        later("Bump reward"),
        later("Paid for walking into a wall or the edge. Unset, it follows the step reward."),
        advanced=True,
    ),
    _rule(
        "reward_sd",
        later("Reward noise"),
        later("The standard deviation of normal noise that is added to every reward."),
        low=0,
        high=MAX_REWARD,
        advanced=True,
    ),
    _rule(
        "moves",
        later("Moves"),
        later("The actions that the agent can choose from."),
        choices={
            "two": later("Right and left"),
            "four": later("Four directions"),
            "four+stay": later("Four, or stay"),
            "king": later("Eight directions"),
            "king+stay": later("Eight, or stay"),
        },
    ),
    _rule(
        "diagonal_cost",
        later("Diagonal cost"),
        later("A diagonal step pays the step reward times this."),
        low=0,
        high=1000,
        advanced=True,
        only_with=("moves", ("king", "king+stay")),
    ),
    _rule(
        "slip",
        later("Slip"),
        later("The chance that a move is replaced by another. Staying never slips."),
        low=0,
        high=1,
    ),
    _rule(
        "slip_to",
        later("Slips go"),
        later("Which moves can replace the chosen one."),
        choices={"sideways": later("At right angles"), "any": later("Any other way")},
        advanced=True,
    ),
    _rule(
        "gusts",
        later("Gusts"),
        later("Wind is one weaker, as painted, or one stronger, a third of the time each."),
        advanced=True,
    ),
    _rule(
        "flowers",
        later("Flowers"),
        later("Flowers picked once are part of the state, so each one doubles the states."),
        choices={"once": later("Picked once"), "regrow": later("Regrow at once")},
    ),
    _rule(
        "pay",
        later("Cells pay"),
        later("Whether a cell's reward is paid on arriving there or on leaving it."),
        choices={"arriving": later("On arriving"), "leaving": later("On leaving")},
        advanced=True,
    ),
    _rule(
        "endless",
        later("Endless"),
        later("Goals and pits end nothing: they are ordinary cells that pay."),
        advanced=True,
    ),
)
