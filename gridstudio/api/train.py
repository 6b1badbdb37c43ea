"""`gridstudio.train`, and the `Training` that it returns."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np

from gridstudio.api.arguments import (
    AlgorithmLike,
    WorldLike,
    to_compiled_world,
    to_settings,
    with_encoded_files,
)
from gridstudio.api.results import Result, require_world, schedule_remarks, to_count
from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value, parse_whole
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.core.text import did_you_mean, tr
from gridstudio.engine.algorithm import Family
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.parts.sweeping import Sweeping
from gridstudio.engine.rules.rule import CodeNotRun, RuleAlgorithm
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.runs import views
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run, Until
from gridstudio.runs.snapshot import Tables
from gridstudio.runs.solving import Verdict, judge


@checked
def train(
    world: WorldLike,
    algorithm: AlgorithmLike,
    episodes: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    *,
    actions: ActionNames = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **parameters: Any,
) -> "Training":
    """Run an algorithm for so many episodes or steps, whichever comes first.

    Parameters:
        world: a world, a preset's name, a path, an MDP, or a Gymnasium environment.
        algorithm: a built-in algorithm's name, a `rule`, or an agent class.
        episodes, steps: how long to train. Give either, or both.
        seed: the same seed gives the same run.
        actions: the order of a policy's numbered actions: "gymnasium", or a list of names.
        encoding: of its text files, if that is not UTF-8, such as "gbk".
        progress: called with the share done. It cancels by raising.
        parameters: the algorithm's, such as alpha=0.5, lambda_=0.9 or policy="random".
            `initial` may be a table of V or Q to start from, and `initial_policy` a policy.
            `features` is "table", "groups", "tiles", "polynomial", "fourier", "network", or an
            array of (states, features).

    Example:
        gridstudio.train("cliff-walking", "q-learning", episodes=500, alpha=0.5).greedy_return
    """
    chosen = to_algorithm(algorithm)
    (world,) = with_encoded_files(encoding, parameters, world)
    compiled, notes = to_compiled_world(world, progress)
    settings = to_settings(compiled, chosen, {**parameters, "actions": actions}, progress)
    run = Run(compiled, chosen, settings.parameters, seed, settings.policy_table, progress)
    result = Training(run, notes + settings.notes, progress)
    return result.read_from(world, parameters=parameters).advance(episodes, steps)


class Training(Result):
    """An algorithm's run, which can go on. `run` is the engine's own object."""

    def __init__(self, run: Run, notes: Iterable[str] = (), progress: Progress = no_progress):
        super().__init__(notes, progress)
        self.run = run
        self._furthest = run.steps

    @property
    def compiled(self) -> CompiledWorld:
        return self.run.compiled

    @cached_property
    def tables(self) -> Tables:
        return views.all_tables(self.run, self._progress)

    @property
    def own_table(self) -> Floats:
        return self.tables.q if self.run.learner.by_action else self.tables.values

    @checked
    def table(self, name: str) -> Floats:
        """Return a copy of a further table of a rule, such as its traces, as the rule sees it.

        Parameters:
            name: that of the rule's argument.

        Example:
            @gridstudio.rule
            def counting(q, s, a, r, n=gridstudio.table()):
                n[s, a] += 1
                q[s, a] += (r - q[s, a]) / n[s, a]

            gridstudio.train("cliff-walking", counting, steps=100).table("n")
        """
        algorithm = self.run.algorithm
        names = algorithm.declaration.tables if isinstance(algorithm, RuleAlgorithm) else {}
        if name not in names:
            problem = tr("{algorithm} has no table '{name}'.", algorithm=algorithm.name, name=name)
            raise InputError(f"{problem} {did_you_mean(name, list(names))}" if names else problem)
        return np.array(self.run.learner.rows_of(f"own_{name}"))

    @property
    def weights(self) -> Any:
        """The weights of V by feature, or of Q by feature and action; None for a table.

        A network's are a list of (matrix, biases), a pair for each layer.
        """
        learner = self.run.learner
        return (
            learner.weights_for(learner.main_table())
            if isinstance(learner, Approximating)
            else None
        )

    @property
    def policy_weights(self) -> Any:
        """As `weights`, those of a policy-gradient method's preferences."""
        learner = self.run.learner
        if not isinstance(learner, Approximating) or "preferences" not in learner.heads():
            return None
        return learner.weights_for("preferences")

    @property
    def diverged(self) -> bool:
        """Whether it has stopped because its weights grew without bound. It can be rewound."""
        return self.run.learner.diverged

    @property
    def parameters(self) -> dict[str, Value]:
        """The parameters in use, less those that this variant of the algorithm ignores."""
        algorithm, values = self.run.algorithm, self.run.parameters
        used = {p.name: values[p.name] for p in algorithm.parameters if p.matters(values)}
        return algorithm.stated(used)

    @property
    def steps(self) -> int:
        """The number of moves made; for a sweeping planner, of backups."""
        return self.run.steps

    @property
    def episodes(self) -> int:
        """The number of finished episodes; for a sweeping planner, of sweeps."""
        return self.run.episodes

    @property
    def returns(self) -> Floats:
        return self._episode_log.returns.copy() if self.run.algorithm.moves else super().returns

    @property
    def lengths(self) -> Ints:
        return self._episode_log.steps.copy() if self.run.algorithm.moves else super().lengths

    @property
    def sweeps(self) -> int:
        return self.episodes if self.run.algorithm.sweeps else 0

    @property
    def changes(self) -> Floats:
        """Each sweep's largest change."""
        return self._episode_log.returns.copy() if self.sweeps else np.zeros(0)

    @property
    def rounds(self) -> int:
        """The number of times that policy iteration has improved its policy."""
        learner = self.run.learner
        return (learner.improvement_rounds or 0) if isinstance(learner, Sweeping) else 0

    @property
    def converged(self) -> bool:
        """Whether sweeps settled on the exact values, or else whether the start's is exact."""
        return self._verdict.converged

    @checked
    def advance(self, episodes: int | None = None, steps: int | None = None) -> Self:
        """Train for so many more episodes or steps, whichever comes first, and return the run.

        Parameters:
            episodes, steps: how much longer to train. Give either, or both.

        Example:
            gridstudio.train("cliff-walking", "sarsa", episodes=100).advance(episodes=50).episodes
        """
        if episodes is None and steps is None and self.run.algorithm.moves:
            raise InputError(tr("Say how long to train: give a number of episodes or of steps."))
        more_steps, more_episodes = to_count("steps", steps), to_count("episodes", episodes)
        self._forget_readings()
        self.run.advance(more_steps, episodes=more_episodes, progress=self._progress)
        return self

    @checked
    def explain(self, digits: int = 6) -> str:
        """Return the last step in words, and its update with its numbers.

        Parameters:
            digits: how many significant digits each number has.

        Example:
            print(gridstudio.train("cliff-walking", "sarsa", steps=100).explain())
        """
        text = explain(self.run).as_text(parse_whole("digits", digits, 0, 99) or 1).strip()
        try:
            self.run.algorithm.check_runnable()
        except CodeNotRun as reason:  # the working comes from running the rule again
            return f"{text}\n{reason}".strip()
        return text or tr("No update yet.")

    @checked
    def rewind(self, to: int) -> Self:
        """Put the run back as it was after step `to`. Going on then repeats the same future.

        Parameters:
            to: a number of steps, from 0 to the most that the run has made.

        Example:
            run = gridstudio.train("cliff-walking", "sarsa", steps=1000)
            print(run.rewind(to=100).explain())
        """
        self._furthest = max(self._furthest, self.steps)
        wanted = parse_whole("rewind(to)", to, 0, self._furthest)
        past = self.run.again(self._progress)
        past.run_until(Until(steps=wanted), self._progress)
        self._forget_readings()
        self.run = past
        return self

    def _forget_readings(self) -> None:
        for name in (
            "tables",
            "greedy_policy",
            "greedy_return",
            "policy_optimal",
            "shortest_path",
            "_episode_log",
            "warnings",
            "_verdict",
        ):
            vars(self).pop(name, None)

    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        from gridstudio.files.runs.export import export_run

        export_run(self.run, folder, self._progress, outputs)
        self._notes += outputs.notes

    @checked
    def export_log(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write every step, as `replay` reads them.

        Parameters:
            path: the CSV file to write.
            overwrite: also replace a file that is not such a log.

        Example:
            gridstudio.train("cliff-walking", "sarsa", steps=100).export_log("steps.csv")
        """
        from gridstudio.files.runs.step_log import export_log

        require_world(self.compiled)
        Outputs(self._inputs, overwrite).check_file(path, "log")
        export_log(self.run, path, self._progress)

    @checked
    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Keep the whole run in one file, for `open_run`.

        Parameters:
            path: the file to write, by custom ending in .gsrun.
            overwrite: also replace a file that is not a saved run.

        Example:
            gridstudio.train("cliff-walking", "sarsa", steps=100).save("cliff.gsrun")
        """
        from gridstudio.files.runs.run_file import save_run

        require_world(self.compiled)
        Outputs(self._inputs, overwrite).check_file(path, "run")
        save_run(self.run, path, self._progress)

    @cached_property
    def _verdict(self) -> Verdict:
        return judge(self.run, self.tables.values, self._progress)

    @cached_property
    def _episode_log(self) -> views.Episodes:
        none = views.Episodes(np.zeros(0, np.int64), np.zeros(0), np.zeros(0, bool))
        columns = zip(none, *views.episode_log(self.run, self._progress), strict=True)
        return views.Episodes(*map(np.concatenate, columns))

    def picture_source(self) -> Run:
        return self.run

    def _remarks(self) -> list[str]:
        run = self.run
        remarks = self._schedule_remarks() if run.algorithm.family is Family.PLANNING else []
        remarks += run.notes
        if run.algorithm.moves and run.agent.cut_episodes:
            remarks.append(
                tr(
                    "{cut:,} of {count:,} episodes were cut short (truncated) before they ended. "
                    "The step cap is {cap:,}.",
                    cut=run.agent.cut_episodes,
                    count=run.episodes,
                    cap=run.agent.cap,
                )
            )
        if run.algorithm.family is Family.PLANNING and self._verdict.remark:
            remarks.append(self._verdict.remark)
        elif run.algorithm.moves and run.algorithm.controls:
            remarks += [] if views.may_be_best_at_random(run) else self._greedy_remarks()
        return remarks

    def _schedule_remarks(self) -> list[str]:
        run, world = self.run, self.compiled.world
        if not run.algorithm.moves:
            return schedule_remarks(world)
        if not (schedule := world.scheduled_edits()):
            return []
        return [
            tr(
                "This world has scheduled edits. What is solved is its stage after {steps:,} "
                "steps, with {done:,} of the {count:,} edits made.",
                steps=run.steps,
                done=run.config.scheduled_done,
                count=len(schedule),
            )
        ]

    def _greedy_remarks(self) -> list[str]:
        from gridstudio.runs.route import greedy_route

        compiled = self.compiled
        route = greedy_route(compiled.world, compiled.mdp, self.tables.q)
        loop = route.states[route.loop_from] if route and route.loop_from is not None else None
        greedy, best = self.greedy_return, self.optimal_value
        # Going round for ever may be the best that there is.
        if best is None or (greedy is not None and (loop is None or self.policy_optimal)):
            return []
        if loop is None:
            return [
                tr(
                    "The greedy policy may never end an episode, so its return has no finite "
                    "value. Train for longer, or with a smaller learning rate."
                )
            ]
        return [
            tr(
                "The greedy policy goes round in a loop at {state}, and never ends the episode. "
                "Train for longer, or with a smaller learning rate.",
                state=compiled.world.state_label(int(loop)),
            )
        ]

    def __repr__(self) -> str:
        name = self.run.algorithm.name
        return f"<Training: {name}, episodes={self.episodes}, steps={self.steps}>"
