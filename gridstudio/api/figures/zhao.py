"""Figures 8.7, 8.8, 8.11 and 8.12 of Zhao's Mathematical Foundations of Reinforcement Learning."""

import math
from dataclasses import replace

import numpy as np

from gridstudio.api.figures.findings import (
    Columns,
    Findings,
    Rows,
    StateMap,
    Trial,
    estimates_along,
)
from gridstudio.api.table_frame import place_columns
from gridstudio.core.arrays import Floats, row_max
from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart, Range
from gridstudio.drawing.charts.series import Series
from gridstudio.engine.approximation.deep_q import DeepQ
from gridstudio.engine.approximation.representation import Representation
from gridstudio.mdp.fit import Fitter
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.grid import GridWorld

_ORDERS = 1, 2, 3
_EPISODES = 500
_TD = {"policy": "random", "alpha": 0.0005, "step_cap": 500}

_PENALTIES = {"pit_reward": -10, "bump_reward": -10}
_UPDATES, _POINTS = 2000, 200
_DQN = {
    "hidden": 100,
    "inputs": "one-hot",
    "epsilon": 1,
    "batch": 100,
    "learning_rate": 0.001,
    "target_period": 10,
    "updates_per_step": _UPDATES,
}


def _error(values: Floats, truth: Floats) -> float:
    return float(np.sqrt(np.mean((values - truth) ** 2)))


def _still(snapshot: Snapshot) -> Snapshot:
    """Return the values alone, with no agent, route or last update."""
    return Snapshot(snapshot.region, snapshot.tables, states=snapshot.states)


def linear_td(features: str, trial: Trial) -> Findings:
    compiled = CompiledWorld.of(trial.world)
    mdp, policy = compiled.mdp, compiled.policy("random")
    exact = compiled.policy_values("random", 0, None, trial.progress)
    states = place_columns(compiled, np.arange(mdp.states)) | {"exact_value": exact.values}
    curves: Columns = {"episode": np.arange(_EPISODES + 1)}
    maps, counts = {}, {}
    for place, order in enumerate(_ORDERS):
        run = Run(compiled, "td0", _TD | {"features": features, "order": order}, trial.seed)
        course = estimates_along(run, range(_EPISODES + 1), trial.piece(place, len(_ORDERS)))
        errors = [_error(each, exact.values) for each in course]
        basis = Representation.of(run.parameters).features_in(mdp)
        limit = Fitter(mdp, basis, policy).td(policy, exact.values).estimates[:, 0]
        maps[order], counts[order] = _still(views.whole_snapshot(run, None)), basis.count
        states |= {f"value_{order}": run.learner.estimates, f"td_limit_{order}": limit}
        curves[f"error_{order}"] = np.array(errors)
        curves[f"td_limit_{order}"] = np.full(len(errors), _error(limit, exact.values))
    colours = math.floor(10 * exact.values.min()) / 10, math.ceil(10 * exact.values.max()) / 10
    # Signs on the cells would hide their numbers.
    bare = replace(GridWorld.from_rows(*["." * 5] * 5), rules=trial.world.rules)

    def draw() -> Rows:
        names = {
            order: tr("Order {order}: {count} weights", order=order, count=count)
            for order, count in counts.items()
        }
        x, series = curves["episode"], []
        for colour, (order, name) in enumerate(names.items()):
            limit = curves[f"td_limit_{order}"]
            label = tr("its TD limit, {value}", value=f"{limit[0]:.3f}")
            series.append(Series(name, x, curves[f"error_{order}"], colour=colour))
            # Far apart, its points leave room for dashes.
            series.append(Series(label, x[::25], limit[::25], colour=colour, dash=1))
        truth = StateMap(tr("True values"), _still(views.exact_snapshot(compiled, exact)))
        return [
            [truth, *(StateMap(name, maps[order]) for order, name in names.items())],
            [
                Chart(
                    "errors",
                    tr("Episode"),
                    tr("Error"),
                    tuple(series),
                    log_y=True,
                    y_range=(0.05, 5),
                )
            ],
        ]

    return Findings({"states": states, "errors": curves}, draw, colours, bare)


def _before_learning(compiled: CompiledWorld, steps: int, trial: Trial) -> Run:
    """Return DQN one step before its first update. The long episode must try every action."""
    seed = trial.seed
    while True:
        run = Run(compiled, "dqn", _DQN | {"first_update": steps}, seed)
        run.advance(steps - 1, progress=trial.piece(0, _POINTS))
        if steps < run.agent.visits.size or run.agent.visits.all():
            return run
        seed = (seed + 1) % 2**32


def deep_q(steps: int, trial: Trial) -> Findings:
    """DQN learns only after the last of so many uniformly random steps."""
    world = replace(trial.world, rules=trial.world.rules.changed(**_PENALTIES))
    compiled = CompiledWorld.of(world)
    exact = compiled.optimum(trial.progress)
    run = _before_learning(compiled, steps, trial)
    learner, losses, errors = run.learner, [], []
    assert isinstance(learner, DeepQ)
    for point in range(_POINTS):
        run.advance(ticks=_UPDATES // _POINTS, progress=trial.piece(point, _POINTS))
        losses.append(float(learner.loss[0]))
        errors.append(_error(row_max(learner.estimates), exact.values))
    curves: Columns = {
        "update": np.arange(1, _POINTS + 1) * (_UPDATES // _POINTS),
        "loss": np.array(losses),
        "error": np.array(errors),
    }
    tables, tried = views.all_tables(run), run.agent.visits > 0
    names, actions = np.array(world.action_names), tables.q.argmax(axis=1)
    states = place_columns(compiled, np.arange(compiled.mdp.states)) | {
        "actions_tried": tried.sum(axis=1),
        "value": tables.values,
        "action": names[actions],
        "exact_value": exact.values,
        "action_is_best": exact.best[np.arange(len(actions)), actions].astype(int),
    }
    learned = _still(views.whole_snapshot(run, None))

    def draw() -> Rows:
        def chart(name: str, label: str, title: str, colour: int, y_range: Range) -> Chart:
            series = (Series("", curves["update"], curves[name], colour=colour),)
            return Chart(
                name, tr("Update"), label, series, title=title, log_y=True, y_range=y_range
            )

        title = tr(
            "Learned, with {tried} of {count} actions tried", tried=tried.sum(), count=tried.size
        )
        optimum = _still(views.exact_snapshot(compiled, exact))
        return [
            [
                StateMap(title, learned, arrows=True),
                chart("loss", tr("Loss"), tr("The loss on the episode's steps"), 0, (1e-12, 1e3)),
            ],
            [
                StateMap(tr("Optimal"), optimum, arrows=True),
                chart(
                    "error", tr("Error"), tr("The error against the optimal values"), 1, (1e-3, 50)
                ),
            ],
        ]

    return Findings({"states": states, "errors": curves}, draw)
