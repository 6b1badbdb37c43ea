"""What an experiment can measure, and the user's choice among those measures."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import did_you_mean, later, tr
from gridstudio.studies.experiments.record import USUAL_PROBES, Detail


class Measure(NamedTuple):
    """Something with a score for a whole run, and mostly a curve along it. Texts go to `tr`."""

    name: str
    title: str
    curve_label: str  # empty if it has no curve
    score_label: str
    column: str  # of its score in the CSV files
    detail: Detail = Detail.CURVES  # that its curve needs
    lower_is_better: bool = False
    # Whether a point is of the stretch since the last probe, and not of the probe's moment.
    by_stretch: bool = False

    @property
    def probed(self) -> bool:
        """Whether a run must pause to have it measured."""
        return self.detail is Detail.ERRORS


def _probed(name: str, *texts: str, **traits: bool) -> Measure:
    title, curve_label, score_label, column = texts
    return Measure(name, title, curve_label, score_label, column, Detail.ERRORS, **traits)


def _cost(name: str, title: str, label: str, column: str) -> Measure:
    return Measure(name, title, "", label, column, Detail.TOTALS, lower_is_better=True)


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
ERROR = _probed(
    "error",
    later("Error"),
    later("RMS error of the values"),
    later("Final error"),
    "final_error",
    lower_is_better=True,
)

REGRET = _probed(
    "regret",
    later("Regret"),
    later("Cumulative regret"),
    later("Total regret"),
    "total_regret",
    lower_is_better=True,
)
OPTIMAL_ACTIONS = _probed(
    "optimal-actions",
    later("Optimal actions"),
    later("Share of optimal actions"),
    later("Share of optimal actions"),
    "optimal_share",
    by_stretch=True,
)
ACTION = _probed(
    "action",
    later("Action"),
    later("Share of the action"),
    later("Share of the action"),
    "action_share",
    by_stretch=True,
)
STEP_REWARD = _probed(
    "step-reward",
    later("Reward per step"),
    later("Reward per step"),
    later("Reward per step"),
    "mean_reward",
    by_stretch=True,
)
GREEDY_VALUE = _probed(
    "greedy-value",
    later("Greedy value"),
    later("Value of the greedy policy"),
    later("Final greedy value"),
    "greedy_value",
)
UPDATES = _probed(
    "updates",
    later("Updates"),
    later("Updates made"),
    later("Updates made"),
    "updates",
    lower_is_better=True,
)
MEAN_ERROR = _probed(
    "mean-error",
    later("Mean error"),
    later("RMS error, averaged so far"),
    later("Mean error"),
    "mean_error",
    lower_is_better=True,
    by_stretch=True,
)
# These are measured only if they are asked for.
EXTRA = (REGRET, OPTIMAL_ACTIONS, ACTION, STEP_REWARD, GREEDY_VALUE, UPDATES, MEAN_ERROR)

# Those of a race, in which each run goes on until its greedy policy is optimal.
UNTIL_OPTIMAL = _cost(
    "until-optimal", later("Updates"), later("Updates until optimal"), "updates_until_optimal"
)
SWEEPS = _cost("sweeps", later("Sweep count"), later("Sweeps to converge"), "sweeps")
BACKUPS = _cost("backups", later("Backups"), later("Backups to converge"), "backups")
TIME = _cost("time", later("Time"), later("Seconds until optimal"), "seconds_until_optimal")
TIME_TO_CONVERGE = _cost(
    "time-to-converge",
    later("Time to converge"),
    later("Seconds to converge"),
    "seconds_to_converge",
)
OF_PLANNERS = (SWEEPS, BACKUPS, TIME_TO_CONVERGE)
OF_RACES = (UNTIL_OPTIMAL, TIME, *OF_PLANNERS)
TIMES = (TIME, TIME_TO_CONVERGE)  # no two timings agree, so they are in no record

MEASURES = {each.name: each for each in (RETURN, STEPS, REWARD, EPISODES, ERROR, *EXTRA, *OF_RACES)}
WITHIN = Parameter(
    "within",
    later("Optimal within"),
    later(
        "The share of the optimum that a greedy policy may lose, and still count as optimal. "
        "Unset, it is 0.05 if a world leaves anything to chance, and otherwise 0."
    ),
    None,
    low=0,
    high=1,
    optional=True,
)
# With a constant rate, noise keeps a learner from ever settling on exactly the best policy.
WITHIN_NOISE = 0.05
POINTS = Parameter("points", "", "", USUAL_PROBES, low=1, high=1024)


@dataclass(frozen=True)
class Measuring:
    """The measures that the user asked for. The first ranks the settings."""

    chosen: tuple[Measure, ...] = ()
    action: str = ""  # whose share is measured: "left", or "left from A"
    within: float | None = None
    points: int = USUAL_PROBES

    @classmethod
    def of(cls, typed: Any = None, within: Any = None, points: Any = None) -> "Measuring":
        """Return the choice of these names, of which one may be "action=left from A"."""
        chosen, action = [], ""
        for word in _words(typed):
            name, _, detail = word.partition("=")
            chosen.append(measure := _find(name))
            if measure is ACTION and detail.strip() and action in ("", detail.strip()):
                action = detail.strip()
            elif measure is ACTION or detail:
                raise InputError(
                    tr("Name one action to measure, as in action=left or action=left from A.")
                )
        return cls(
            tuple(dict.fromkeys(chosen)),
            action,
            None if within is None else WITHIN.parse_float(within),
            USUAL_PROBES if points is None else POINTS.parse_int(points),
        )

    @property
    def names(self) -> list[str]:
        """The measures as `of` takes them."""
        return [f"action={self.action}" if each is ACTION else each.name for each in self.chosen]

    @property
    def racing(self) -> bool:
        return any(each in OF_RACES for each in self.chosen)

    @property
    def extra(self) -> tuple[Measure, ...]:
        return tuple(each for each in self.chosen if each in EXTRA)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the measures by name, so that they stay the very same objects."""
        return Measuring.of, (self.names, self.within, self.points)


def _words(typed: Any) -> list[str]:
    several = isinstance(typed, Iterable) and not isinstance(typed, str)
    words = []
    for text in map(str, typed if several else [] if typed is None else [typed]):
        # A state's name may hold commas, so an action takes the rest of its text.
        names, equals, action = text.partition("=")
        *others, last = names.replace("，", ",").split(",")
        words += [*others, last + equals + action]
    return [word for word in words if word.strip()]


def _find(typed: str) -> Measure:
    name = "-".join(typed.lower().replace("_", " ").split())
    if name not in MEASURES:
        problem = tr("There is no measure '{name}'.", name=typed.strip())
        raise InputError(f"{problem} {did_you_mean(name, list(MEASURES))}")
    return MEASURES[name]
