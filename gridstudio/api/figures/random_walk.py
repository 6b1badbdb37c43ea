"""Sutton & Barto's Figures 9.1, 9.2 and 9.5: features on the 1000-state walk."""

from itertools import product
from typing import Any

import numpy as np

from gridstudio.api.compare import compare
from gridstudio.api.figures.findings import Columns, Findings, Rows, Trial, estimates_along
from gridstudio.core.arrays import Floats
from gridstudio.core.given_table import GivenMatrix
from gridstudio.core.progress import Progress
from gridstudio.core.text import later, tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import Series
from gridstudio.mdp.features import groups, layout_of
from gridstudio.mdp.fit import Fitter
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run

_EPISODES, _BLOCK = 100_000, 100
_MONTE_CARLO = {"policy": "random", "visit": "every"}
_STEPS_AHEAD = tuple(2**power for power in range(10))
_RATES = (0, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11)))
_BASES = {"polynomial": 1e-4, "fourier": 5e-5}  # with the step size of each
_BASIS_LABELS = {
    "polynomial": later("Polynomial, order {order}"),
    "fourier": later("Fourier, order {order}"),
}
_ORDERS = 5, 10, 20
_BASIS_EPISODES, _EPISODES_A_POINT = 5000, 100


class _Walk:
    """The random policy's true values, and what ten groups of states can make of them."""

    def __init__(self, trial: Trial) -> None:
        self.compiled = CompiledWorld.of(trial.world)
        self.mdp, self.policy = self.compiled.mdp, self.compiled.policy("random")
        self.truth = self.compiled.policy_values("random", 0, None, trial.progress).values
        self.fitter = Fitter(self.mdp, groups(self.mdp, _BLOCK), self.policy)

    def columns(self, **by_state: Floats) -> Columns:
        playing = self.mdp.playing
        named = {"exact_value": self.truth} | by_state
        return {"state": np.flatnonzero(playing) + 1} | {
            name: column.ravel()[playing] for name, column in named.items()
        }

    def learned(self, algorithm: str, seed: int, progress: Progress, **parameters: Any) -> Floats:
        grouped = {"features": "groups", "block": _BLOCK, "policy": "random"}
        run = Run(self.compiled, algorithm, grouped | parameters, seed, progress=progress)
        run.advance(episodes=_EPISODES, progress=progress)
        return run.learner.estimates


def _values_chart(title: str, states: Columns, limit: str, limit_label: str) -> Chart:
    x = states["state"]
    series = (
        Series(tr("True values"), x, states["exact_value"], colour=1),
        Series(limit_label, x, states[limit], colour=2),
        Series(tr("Learned"), x, states["value"]),
    )
    return Chart("values", tr("State"), tr("Value"), series, title=title, y_range=(-1, 1))


def aggregation_by_monte_carlo(trial: Trial) -> Findings:
    walk = _Walk(trial)
    states = walk.columns(
        value=walk.learned("mc-prediction", trial.seed, trial.progress, alpha=2e-5, visit="every"),
        best_fit=walk.fitter.best(walk.truth).estimates,
        share=walk.fitter.shares,
    )

    def draw() -> Rows:
        title = tr("Monte Carlo, after {count:,} episodes", count=_EPISODES)
        shares = Chart(
            "shares",
            tr("State"),
            tr("Share of the steps"),
            (Series("", states["state"], states["share"], colour=6),),
            title=tr("Where the agent spends its time"),
            y_range=(0, 0.0025),
        )
        return [[_values_chart(title, states, "best_fit", tr("Best fit")), shares]]

    return Findings({"states": states}, draw)


def aggregation_by_td(trial: Trial) -> Findings:
    walk = _Walk(trial)
    states = walk.columns(
        value=walk.learned("td0", trial.seed, trial.piece(0, 4), alpha=2e-4),
        td_limit=walk.fitter.td(walk.policy, walk.truth).estimates,
    )
    results = compare(
        trial.world,
        "n-step-td",
        trial.runs,
        episodes=10,
        seed=trial.seed,
        measures=["mean-error"],
        progress=lambda share: trial.progress(0.25 + 0.75 * (share or 0)),
        policy="random",
        features="groups",
        block=_BLOCK // 2,
        n=_STEPS_AHEAD,
        alpha=_RATES,
    ).results
    scores: Columns = {
        name: np.array([each.parameters[name] for each in results]) for name in ("n", "alpha")
    }
    scores["mean_error"] = np.array([each.scores["mean_error"] for each in results], float)

    def draw() -> Rows:
        series = tuple(
            Series(
                f"n = {n}",
                scores["alpha"][scores["n"] == n],
                scores["mean_error"][scores["n"] == n],
                colour=place,
                dash=place // 8,
            )
            for place, n in enumerate(_STEPS_AHEAD)
        )
        by_rate = Chart(
            "scores",
            tr("Learning rate α"),
            tr("Mean error of the first 10 episodes"),
            series,
            title=tr("n-step TD with 20 groups, mean of {count:,} runs", count=trial.runs),
            points=True,
            y_range=(0.25, 0.85),
        )
        title = tr("TD(0), after {count:,} episodes", count=_EPISODES)
        return [[_values_chart(title, states, "td_limit", tr("TD limit")), by_rate]]

    return Findings({"states": states, "scores": scores}, draw)


def fourier_against_polynomials(trial: Trial) -> Findings:
    walk, settings = _Walk(trial), list(product(_BASES, _ORDERS))
    episodes = np.arange(0, _BASIS_EPISODES + 1, _EPISODES_A_POINT)
    curves: Columns = {"episode": episodes}
    for place, (basis, order) in enumerate(settings):
        parameters = _MONTE_CARLO | {"alpha": _BASES[basis]} | _features(walk, basis, order)
        errors = []
        for index in range(trial.runs):
            run = Run(walk.compiled, "mc-prediction", parameters, (trial.seed + index) % 2**32)
            progress = trial.piece(place * trial.runs + index, len(settings) * trial.runs)
            course = estimates_along(run, episodes.tolist(), progress)
            errors.append([walk.fitter.error_of(each, walk.truth) for each in course])
        curves[f"{basis}_{order}"] = np.array(errors, float).mean(axis=0)

    def draw() -> Rows:
        series = tuple(
            Series(
                tr(_BASIS_LABELS[basis], order=order),
                curves["episode"],
                curves[f"{basis}_{order}"],
                colour=_ORDERS.index(order),
                dash=int(basis == "polynomial"),
            )
            for basis, order in settings
        )
        title = tr("Monte Carlo, mean of {count:,} runs", count=trial.runs)
        label = tr("Weighted error √VE")
        return [[Chart("errors", tr("Episode"), label, series, title=title, y_range=(0, 0.42))]]

    return Findings({"errors": curves}, draw)


def _features(walk: _Walk, basis: str, order: int) -> dict[str, Any]:
    """Return a basis as parameters. The book's powers are of 0 to 1, and ours of −1 to 1."""
    if basis == "fourier":
        return {"features": basis, "order": order}
    return {
        "features": GivenMatrix(
            layout_of(walk.mdp).shares(walk.mdp.playing) ** np.arange(order + 1)
        )
    }
