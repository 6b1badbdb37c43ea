"""`gridstudio.solve`, and the `Solution` that it returns."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from gridstudio.api.arguments import (
    AlgorithmLike,
    WorldLike,
    drop_unused,
    refuse_bad_order,
    refuse_rules,
    to_compiled_world,
    to_features,
    to_policy,
    to_settings,
    with_encoded_files,
)
from gridstudio.api.results import Result, schedule_remarks, to_count, to_seed
from gridstudio.api.train import Training
from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import parse_all
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.approximation.representation import FEATURES
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.mdp.exact import Exact
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.fitting import Fitted, Fitting
from gridstudio.runs.given_policies import target_policy
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Tables
from gridstudio.runs.solving import PolicyChoice, plan, solve_exactly


@checked
def solve(
    world: WorldLike,
    algorithm: AlgorithmLike | None = None,
    policy: Any = None,
    sweeps: int | None = None,
    *,
    seed: int = 0,
    actions: ActionNames = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **parameters: Any,
) -> "Solution | Training":
    """Return the exact optimum of a world or an MDP, or the exact values of a policy.

    Parameters:
        world: a world, a preset's name, a path, an MDP, or a Gymnasium environment.
        algorithm: a planner to use in place of the fastest exact route.
        policy: "random", "optimal", "painted", a path, an array, a dict, arrows, or a result.
        sweeps: stop the planner after so many.
        seed: for a planner that samples.
        actions: the order of the policy's numbered actions: "gymnasium", or a list of names.
        encoding: of its text files, if that is not UTF-8, such as "gbk".
        progress: called with the share done. It cancels by raising.
        parameters: the planner's, or `epsilon` to soften the policy. With `features`, as in
            `train`, the values are those where TD settles, or with fit="best" the best fit.

    Example:
        gridstudio.solve("cliff-walking").start_value  # -13.0
    """
    parameters["policy"] = policy
    (world,) = with_encoded_files(encoding, parameters, world)
    as_given = dict(parameters)
    policy = parameters.pop("policy")
    compiled, notes = to_compiled_world(world, progress)
    sweeps, seed = to_count("sweeps", sweeps), to_seed(seed)
    if algorithm is None and sweeps is None:
        refuse_bad_order(compiled, actions)
        refuse_rules(parameters, None)
        if (features := parameters.get(FEATURES.name)) is not None:
            parameters[FEATURES.name] = to_features(compiled, features, progress, notes)
        fitting = Fitting.taken_from(parameters)
        policy = "optimal" if fitting and policy is None else policy
        notes += drop_unused(parameters, None if policy is None else _evaluation())
        given = _given_policy(compiled, policy, fitting, parameters, actions, notes, progress)
        return Solution(compiled, given, notes, progress).read_from(world, parameters=as_given)
    default = "value-iteration" if policy is None else _evaluation()
    planner = to_algorithm(default if algorithm is None else algorithm)
    _check_planner(planner, sweeps)
    if sweeps is not None and not planner.accepts("evaluation_sweeps"):
        finest = next(each.low for each in planner.parameters if each.name == "theta")
        parameters = {"theta": finest, **parameters}
    settings = to_settings(
        compiled, planner, {**parameters, "policy": policy, "actions": actions}, progress
    )
    run = Run(compiled, planner, settings.parameters, seed, settings.policy_table, progress)
    plan(run, sweeps, progress)
    result = Training(run, notes + settings.notes, progress)
    return result.read_from(world, parameters=as_given)


def _evaluation() -> Algorithm:
    return to_algorithm("policy-evaluation")


def _given_policy(
    compiled: CompiledWorld,
    policy: Any,
    fitting: Fitting | None,
    parameters: dict[str, Any],
    actions: ActionNames,
    notes: list[str],
    progress: Progress,
) -> PolicyChoice | None:
    if others := [name for name in parameters if name != "epsilon"]:
        raise InputError(
            tr(
                "An exact solution has no setting '{name}'. Name an algorithm that has.",
                name=others[0],
            )
        )
    if policy is None:
        return None
    epsilon = parse_all(_evaluation().parameters, parameters, "solve").get("epsilon")
    name, table = to_policy(compiled, policy, progress, actions, notes)
    if fitting and fitting.behaviour != "same":
        name, table = target_policy(compiled, name, table)
    return PolicyChoice(name, float(epsilon or 0), table, fitting)


def _check_planner(planner: Algorithm, sweeps: int | None) -> None:
    if planner.family is not Family.PLANNING:
        raise InputError(
            tr("{name} learns from experience: use train, not solve.", name=planner.name)
        )
    if sweeps is not None and not planner.sweeps:
        raise InputError(tr("{name} makes no sweeps.", name=planner.name))


class Solution(Result):
    """The exact optimum, or the exact values of a policy."""

    steps = episodes = sweeps = rounds = 0

    def __init__(
        self,
        compiled: CompiledWorld,
        policy: PolicyChoice | None = None,
        notes: Iterable[str] = (),
        progress: Progress = no_progress,
    ) -> None:
        super().__init__(notes, progress)
        self._compiled, self.given_policy = compiled, policy
        self.exact = solve_exactly(compiled, policy, progress)

    @property
    def compiled(self) -> CompiledWorld:
        return self._compiled

    @cached_property
    def tables(self) -> Tables:
        exact = self.exact
        return Tables(exact.values, exact.q, exact.mdp.playing, ties=exact.best)

    @property
    def values(self) -> Floats:
        return self._arranged(self.exact.values)

    @property
    def start_value(self) -> float | None:
        return self.exact.start_value

    @property
    def converged(self) -> bool:
        return self.exact.converged

    @property
    def weights(self) -> Floats | None:
        """With `features`, the weight of each."""
        return self.exact.fit.weights[:, 0].copy() if isinstance(self.exact, Fitted) else None

    @property
    def fit_error(self) -> float | None:
        """With `features`, the root of the values' mean square error, weighted by visits."""
        return self.exact.fit.error if isinstance(self.exact, Fitted) else None

    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        from gridstudio.files.runs.export import export_exact

        export_exact(self.compiled, self.exact, folder, self._progress, self.given_policy, outputs)
        self._notes += outputs.notes

    def picture_source(self) -> tuple[CompiledWorld, Exact]:
        return self.compiled, self.exact

    def _remarks(self) -> list[str]:
        remarks, exact = schedule_remarks(self.compiled.world), self.exact
        if self.given_policy and (unbounded := np.count_nonzero(exact.losing | exact.gaining)):
            remarks.append(
                tr(
                    "Under this policy an episode may never end. States with no finite value: "
                    "{count:,}.",
                    count=unbounded,
                )
            )
        if isinstance(exact, Fitted) and not exact.fit.attracts:
            remarks.append(tr("TD moves away from these weights: with this behaviour it diverges."))
        if not exact.converged:
            remarks.append(
                tr("The values may be off by as much as {error:.2g}.", error=exact.error)
            )
        return remarks

    def __repr__(self) -> str:
        return f"<Solution: start_value={self.start_value}, converged={self.converged}>"
