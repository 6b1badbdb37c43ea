"""Sutton & Barto's Figures 11.2 and 11.5, on Baird's counterexample, and 13.1, on the corridor."""

import math
from collections.abc import Mapping

import numpy as np

from gridstudio.api.compare import compare
from gridstudio.api.figures.findings import Columns, Findings, Rows, Trial
from gridstudio.core.arrays import Floats
from gridstudio.core.text import later, tr
from gridstudio.drawing.charts.chart import Chart, Range
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.numbers import MINUS
from gridstudio.engine.approximation.linear import Linear
from gridstudio.mdp.exact import evaluate
from gridstudio.mdp.features import from_book
from gridstudio.mdp.fit import Fitter
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run

_UPDATES = 1000
_AS_IN_THE_BOOK = {"features": "book", "policy": "book", "behaviour": "book"}
_TD_RATE, _TDC_RATE, _CORRECTION_RATE = 0.01, 0.005, 0.05

_CORRIDOR_EPISODES, _CORRIDOR_CAP = 1000, 1000
_POWERS = {12: "2⁻¹²", 13: "2⁻¹³", 14: "2⁻¹⁴"}  # of the step sizes
_FIRST_CHANCE, _BEST_CHANCE = 0.05, 2 - math.sqrt(2)  # of going right


class _Baird:
    def __init__(self, trial: Trial) -> None:
        self._trial, self._compiled = trial, CompiledWorld.of(trial.world)
        mdp, policies = self._compiled.mdp, self._compiled.named_policies
        self._features, self._truth = from_book(mdp), evaluate(mdp, policies["target"]).values
        self._fitter = Fitter(mdp, self._features, policies["behavior"])
        self.expected = self._fitter.expected_updates(policies["target"])

    def sampled(self, algorithm: str, rates: Mapping[str, float]) -> Floats:
        """Return a run's weights at the start and after each step."""
        trial = self._trial
        run = Run(self._compiled, algorithm, {**_AS_IN_THE_BOOK, **rates}, trial.seed)
        course = []
        for step in range(_UPDATES + 1):
            run.advance(step - run.steps, progress=trial.piece(step, _UPDATES + 2))
            assert isinstance(run.learner, Linear)
            course.append(run.learner.weights_for("values"))
        return np.array(course)

    def errors(self, course: Floats) -> dict[str, Floats]:
        values = self._features.times(course.T).T
        return {
            "value_error": np.array([self._fitter.error_of(each, self._truth) for each in values]),
            "projected_error": np.array([self.expected.projected_error(each) for each in course]),
        }


def _columns(prefix: str, course: Floats, errors: Mapping[str, Floats]) -> Columns:
    named = {f"w{number}": weights for number, weights in enumerate(course.T, 1)} | dict(errors)
    return {f"{prefix}_{name}": column for name, column in named.items()}


def _weights_chart(
    title: str, x_label: str, course: Floats, y_range: Range, errors: Mapping[str, Floats]
) -> Chart:
    x = np.arange(len(course), dtype=float)
    series = [Series("" if index else "w₁…w₆", x, course[:, index], colour=5) for index in range(6)]
    series += [Series("w₇", x, course[:, 6], colour=2), Series("w₈", x, course[:, 7], colour=1)]
    if errors:
        series.append(Series("√VE", x, errors["value_error"], colour=6))
        series.append(Series("√PBE", x, errors["projected_error"], colour=3))
    label = tr("Weight or error") if errors else tr("Weight")
    return Chart("weights", x_label, label, tuple(series), title=title, y_range=y_range)


def _both_ways(
    titles: tuple[str, str], baird: _Baird, sampled: Floats, swept: Floats, with_errors: bool
) -> Findings:
    """Return the figure of a sampled run beside expected updates. `titles` are not translated."""
    errors = [baird.errors(each) if with_errors else {} for each in (sampled, swept)]
    columns: Columns = {"update": np.arange(len(sampled))}
    columns |= _columns("sampled", sampled, errors[0]) | _columns("expected", swept, errors[1])
    drawn = np.concatenate([each for name, each in columns.items() if name != "update"])
    y_range = 1.1 * min(float(drawn.min()), 0), 1.05 * float(drawn.max())

    def draw() -> Rows:
        return [
            [
                _weights_chart(tr(titles[0]), tr("Time step"), sampled, y_range, errors[0]),
                _weights_chart(tr(titles[1]), tr("Sweep"), swept, y_range, errors[1]),
            ]
        ]

    return Findings({"weights": columns}, draw)


def divergence(trial: Trial) -> Findings:
    baird = _Baird(trial)
    sampled = baird.sampled("off-policy-td", {"alpha": _TD_RATE})
    swept = [sampled[0]]
    for _ in range(_UPDATES):
        swept.append(swept[-1] + _TD_RATE * baird.expected.td(swept[-1]))
    titles = later("Off-policy TD(0)"), later("Expected updates, with no sampling")
    return _both_ways(titles, baird, sampled, np.array(swept), with_errors=False)


def gradient_correction(trial: Trial) -> Findings:
    baird = _Baird(trial)
    sampled = baird.sampled("tdc", {"alpha": _TDC_RATE, "correction_alpha": _CORRECTION_RATE})
    swept, corrections = [sampled[0]], np.zeros_like(sampled[0])
    for _ in range(_UPDATES):
        of_weights, of_corrections = baird.expected.tdc(swept[-1], corrections)
        swept.append(swept[-1] + _TDC_RATE * of_weights)
        corrections += _CORRECTION_RATE * of_corrections
    titles = later("TD with correction (TDC)"), later("Expected updates, with no sampling")
    return _both_ways(titles, baird, sampled, np.array(swept), with_errors=True)


def reinforce_in_the_corridor(trial: Trial) -> Findings:
    mdp = CompiledWorld.of(trial.world).mdp

    def going_right(chance: float) -> Floats:
        return np.tile([1 - chance, chance], (mdp.states, 1))

    best = float(evaluate(mdp, going_right(_BEST_CHANCE)).values[mdp.starts[0]])
    curves = compare(
        trial.world,
        "reinforce",
        trial.runs,
        _CORRIDOR_EPISODES,
        seed=trial.seed,
        progress=trial.progress,
        features="book",
        baseline=False,
        normalise=False,
        policy_alpha=[2.0**-power for power in _POWERS],
        initial_policy=going_right(_FIRST_CHANCE),
        step_cap=_CORRIDOR_CAP,
    ).curves("return", trial.progress)
    columns: Columns = {"episode": curves[0].x.astype(int)}
    for power, curve in zip(_POWERS, curves, strict=True):
        columns[f"return_2^-{power}"] = curve.mean
    columns["best_return"] = np.full(len(curves[0].x), best)

    def draw() -> Rows:
        series = tuple(
            Series(f"β = {rate}", curve.x, curve.mean, colour=place)
            for place, (rate, curve) in enumerate(zip(_POWERS.values(), curves, strict=True))
        )
        chart = Chart(
            "returns",
            tr("Episode"),
            tr("Return"),
            series,
            title=tr("REINFORCE, mean of {count:,} runs", count=trial.runs),
            y_range=(-100, 0),
            level=(tr("The best policy, {value}", value=f"{best:.3f}".replace("-", MINUS)), best),
        )
        return [[chart]]

    return Findings({"returns": columns}, draw)
