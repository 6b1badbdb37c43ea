"""The figures of Sutton & Barto's book, as data. Listing them loads no numpy."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, later, tr
from gridstudio.studies.experiments.state_figures import STATE_FIGURES, StateFigure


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


_TD_CONTROL = {"alpha": 0.5, "epsilon": 0.1}
_DYNA = ("dyna-q-plus", "dyna-q")

FIGURES = {
    figure.name: figure
    for figure in (
        Figure(
            "example-6.2",
            later("Example 6.2: TD against Monte Carlo"),
            later("On the random walk, TD(0) nears the true values sooner than Monte Carlo."),
            "random-walk",
            (
                ("td0", {"alpha": (0.05, 0.1, 0.15)}),
                ("mc-prediction", {"alpha": (0.01, 0.02, 0.03, 0.04), "visit": "every"}),
            ),
            {"policy": "random", "initial_value": 0.5},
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
    )
}


def every_figure() -> dict[str, Figure | StateFigure]:
    """Return the experiments and the pictures of states, by name, in the order of their numbers."""
    figures: list[Figure | StateFigure] = [*FIGURES.values(), *STATE_FIGURES.values()]
    figures.sort(key=lambda each: tuple(map(int, each.name.partition("-")[2].split("."))))
    return {figure.name: figure for figure in figures}


def find_any_figure(typed: str) -> Figure | StateFigure:
    """Return the figure with this name, or with this number alone."""
    wanted, figures = "-".join(str(typed).lower().replace("_", " ").split()), every_figure()
    for name, figure in (FIGURES | figures).items():
        if wanted in (name, name.partition("-")[2]):
            return figure
    problem = tr("There is no figure '{name}'.", name=typed)
    raise InputError(f"{problem} {did_you_mean(wanted, list(figures))}")


def find_figure(typed: str) -> Figure:
    """Return the figure with this name or number, which must be an experiment."""
    if isinstance(figure := find_any_figure(typed), StateFigure):
        raise InputError(tr("{name} is one run, and no experiment.", name=figure.name))
    return figure
