"""The figures of Sutton & Barto's book and of Zhao's, as data. Listing them loads no numpy."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, later, tr
from gridstudio.studies.experiments.worked_figures import WORKED_FIGURES, WorkedFigure


class Figure(NamedTuple):
    """An experiment of the book. `title` and `summary` are English, to be passed to `tr`."""

    name: str
    title: str
    summary: str
    world: str  # a preset
    algorithms: tuple[Any, ...]
    parameters: Mapping[str, Any]
    # The runs and the length of each part. The curves are those of the first.
    parts: tuple[tuple[int, int], ...]
    measure: str
    by_steps: bool = False
    by_parameter: bool = False  # whether the figure is the parameter plot, and not the curves
    y_range: tuple[float, float] | None = None
    against: str = ""  # the x axis of the parameter plot, if not what has the most values
    labels: tuple[str, str] = ("", "")  # of the x and y axes, where the usual ones will not do
    # What `compare` takes under these names, beyond the usual measures.
    measures: tuple[str, ...] = ()
    points: int | None = None
    redraw: bool = False
    resolutions: int = 0  # if any, the world is a maze, to be run at so many ever finer ones


_ZHAO = "zhao"
_TD_CONTROL = {"alpha": 0.5, "epsilon": 0.1}
_DYNA = ("dyna-q-plus", "dyna-q")
_HALF_KNOWN = {"policy": "random", "initial_value": 0.5}


def _powers_of_two(lowest: int, highest: int) -> tuple[float, ...]:
    return tuple(2**power for power in range(lowest, highest + 1))


FIGURES = {
    figure.name: figure
    for figure in (
        Figure(
            "figure-2.2",
            later("Figure 2.2: ε-greedy on the ten-armed testbed"),
            later(
                "A greedy learner sticks with a worse arm, and a little exploring finds the best."
            ),
            "bandit-10",
            ("sample-average",),
            {"epsilon": (0.1, 0.01, 0)},
            ((2000, 1000),),
            "return",
            y_range=(-0.1, 1.6),
            labels=(later("Time step"), later("Average reward")),
            measures=("optimal-actions",),
            points=50,
            redraw=True,
        ),
        Figure(
            "figure-2.6",
            later("Figure 2.6: a parameter study of bandit methods"),
            later("Each method does best at a middling setting, and UCB best of all."),
            "bandit-10",
            (
                ("sample-average", {"epsilon": _powers_of_two(-7, -2)}),
                ("gradient-bandit", {"alpha": _powers_of_two(-5, 2)}),
                ("ucb", {"confidence": _powers_of_two(-4, 2)}),
                ("optimistic", {"initial_value": _powers_of_two(-2, 2)}),
            ),
            {},
            ((500, 1000),),
            "return",
            by_parameter=True,
            y_range=(0.8, 1.6),
            labels=("", later("Average reward over 1,000 steps")),
            against="each",
            points=10,
            redraw=True,
        ),
        Figure(
            "example-6.2",
            later("Example 6.2: TD against Monte Carlo"),
            later("On the random walk, TD(0) nears the true values sooner than Monte Carlo."),
            "random-walk",
            (
                ("td0", {"alpha": (0.05, 0.1, 0.15)}),
                ("mc-prediction", {"alpha": (0.01, 0.02, 0.03, 0.04), "visit": "every"}),
            ),
            _HALF_KNOWN,
            ((100, 100),),
            "error",
            y_range=(0, 0.25),
        ),
        Figure(
            "figure-6.2",
            later("Figure 6.2: batch TD against batch Monte Carlo"),
            later("Fitted to the very same episodes, TD(0) is nearer the true values."),
            "random-walk",
            ("batch-td0", "batch-mc"),
            _HALF_KNOWN,
            ((100, 100),),
            "error",
            y_range=(0, 0.25),
        ),
        Figure(
            "example-6.5",
            later("Example 6.5: Sarsa in the wind"),
            later("The curve steepens as Sarsa reaches the goal in ever fewer steps."),
            "windy",
            ("sarsa",),
            _TD_CONTROL,
            ((100, 8000),),
            "episodes",
            by_steps=True,
        ),
        Figure(
            "example-6.6",
            later("Example 6.6: Sarsa and Q-learning on the cliff"),
            later("Q-learning learns the path along the edge, and falls off it while it explores."),
            "cliff-walking",
            ("sarsa", "q-learning"),
            _TD_CONTROL,
            ((500, 500),),
            "return",
            y_range=(-100, -10),
        ),
        Figure(
            "figure-6.3",
            later("Figure 6.3: TD control by learning rate"),
            later("Expected Sarsa does best early on, and no learning rate harms it in the end."),
            "cliff-walking",
            ("sarsa", "q-learning", "expected-sarsa"),
            {"alpha": tuple(tenths / 10 for tenths in range(1, 11)), "epsilon": 0.1},
            ((100, 100), (3, 100_000)),
            "return",
            by_parameter=True,
            y_range=(-160, 0),
        ),
        Figure(
            "figure-6.5",
            later("Figure 6.5: maximization bias"),
            later("Q-learning goes left for a gain that is only noise. Double Q is not fooled."),
            "maximization-bias",
            ("q-learning", "double-q"),
            {"alpha": 0.1, "epsilon": 0.1},
            ((1000, 300),),
            "action",
            measures=("action=left from A",),
            points=300,
        ),
        Figure(
            "figure-7.2",
            later("Figure 7.2: n-step TD by n and learning rate"),
            later("On the 19-state walk, a few steps do better than one, or than all."),
            "random-walk-19",
            ("n-step-td",),
            {
                "policy": "random",
                "alpha": (0, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11))),
                "n": _powers_of_two(0, 9),
            },
            ((100, 10),),
            "mean-error",
            by_parameter=True,
            y_range=(0.25, 0.55),
            measures=("mean-error",),
        ),
        Figure(
            "figure-8.2",
            later("Figure 8.2: planning in the Dyna maze"),
            later("The more Dyna-Q plans between steps, the fewer episodes it needs."),
            "dyna-maze",
            ("dyna-q",),
            {"planning_steps": (0, 5, 50), "alpha": 0.1, "epsilon": 0.1},
            ((100, 50),),
            "steps",
            y_range=(0, 1000),
        ),
        Figure(
            "figure-8.4",
            later("Figure 8.4: the blocking maze"),
            later("The way is blocked at step 1000, and curiosity finds the new one sooner."),
            "blocking-maze",
            _DYNA,
            {"planning_steps": 10, "kappa": 1e-4, "alpha": 1.0, "epsilon": 0.1},
            ((100, 3000),),
            "reward",
            by_steps=True,
        ),
        Figure(
            "figure-8.5",
            later("Figure 8.5: the shortcut maze"),
            later("A shortcut opens at step 3000, and only the curious learner finds it."),
            "shortcut-maze",
            _DYNA,
            {"planning_steps": 50, "kappa": 1e-3, "alpha": 1.0, "epsilon": 0.1},
            ((50, 6000),),
            "reward",
            by_steps=True,
        ),
        Figure(
            "example-8.4",
            later("Example 8.4: prioritized sweeping on mazes"),
            later("On ever finer mazes, planning by priority needs far fewer updates than Dyna-Q."),
            "dyna-maze",
            ("dyna-q", ("prioritized-sweeping", {"theta": 1e-8})),
            # From 0, either may keep for ever to a longer route.
            {"planning_steps": 5, "alpha": 1.0, "epsilon": 0.1, "initial_value": 1.0},
            ((5, 10**7),),
            "until-optimal",
            by_steps=True,
            against="states",
            measures=("until-optimal",),
            resolutions=8,
        ),
    )
}


def every_figure() -> dict[str, Figure | WorkedFigure]:
    """Return all figures by name: Sutton & Barto's in the order of their numbers, then Zhao's."""

    def place(figure: Figure | WorkedFigure) -> tuple[int, ...]:
        kind, _, number = figure.name.partition("-")
        return kind == _ZHAO, *map(int, number.split("."))

    figures: list[Figure | WorkedFigure] = [*FIGURES.values(), *WORKED_FIGURES.values()]
    return {figure.name: figure for figure in sorted(figures, key=place)}


def find_any_figure(typed: str) -> Figure | WorkedFigure:
    """Return the figure with this name. A number alone is one of Sutton & Barto's."""
    wanted, figures = "-".join(str(typed).lower().replace("_", " ").split()), every_figure()
    for name, figure in (FIGURES | figures).items():
        kind, _, number = name.partition("-")
        if wanted in (name, f"{kind}-figure-{number}" if kind == _ZHAO else number):
            return figure
    if (zhaos := f"{_ZHAO}-{wanted.rpartition('-')[2]}") in figures:
        wanted = zhaos
    problem = tr("There is no figure '{name}'.", name=typed)
    raise InputError(f"{problem} {did_you_mean(wanted, list(figures))}")


def find_figure(typed: str) -> Figure:
    """Return the figure with this name or number, which must be an experiment."""
    if isinstance(figure := find_any_figure(typed), WorkedFigure):
        raise InputError(tr("{name} is one run, and no experiment.", name=figure.name))
    return figure
