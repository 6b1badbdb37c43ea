"""A log of steps, and the outcome in our world that each of its lines stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.steering import no_such_action

_BLOCK = 1 << 12


@dataclass(frozen=True, eq=False)
class StepLog:
    """A user's log, as arrays by step. A place is a state with nothing picked up."""

    name: str  # of the file
    lines: Ints
    places: Ints
    actions: Ints
    next_places: Ints
    cut: Mask  # the log says that the episode stops here, whether or not it has ended
    # NaN where the log does not say. A slack is what the digits written leave open.
    rewards: Floats
    reward_slacks: Floats
    values: Floats
    value_slacks: Floats
    notes: Sequence[str] = ()  # what its reading assumed

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def values_given(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.values)))

    def error(self, step: int, problem: str) -> InputError:
        where = tr("Line {line}: {problem}", line=self.lines[step], problem=problem)
        return InputError(f"{self.name}: {where}")


def to_script(
    log: StepLog, steps: range, compiled: CompiledWorld, standing: int | None, progress: Progress
) -> Ints:
    """Return some steps of a log as rows for `Dictate`.

    `standing` is the agent's state before them, or None between episodes.
    """
    mdp, space = compiled.mdp, compiled.space
    script = np.empty((len(steps), 4), np.int64)

    @lru_cache(1 << 16)  # noisy rewards never repeat
    def outcome_of(*move: float | None) -> tuple[int, int, bool]:
        outcome = _outcome(compiled, *move)  # type: ignore[arg-type]
        return outcome, int(mdp.next_state[outcome]), bool(mdp.ends[outcome])

    columns = log.places, log.actions, log.next_places, log.rewards, log.reward_slacks, log.cut
    for begin in steps[::_BLOCK]:
        progress((begin - steps.start) / len(steps))
        end, rows = min(begin + _BLOCK, steps.stop), []
        block = zip(*(column[begin:end].tolist() for column in columns), strict=True)
        for step, (place, action, onward, reward, slack, cut) in enumerate(block, begin):
            try:
                if standing is not None and space.place_of(standing) != place:
                    raise _jump(compiled, standing, place, _never_advances(log))
                state = place if standing is None else standing
                rewards = (reward, slack) if reward == reward else (None, 0.0)
                outcome, standing, ends = outcome_of(state, action, onward, *rewards)
            except InputError as error:
                raise log.error(step, " ".join([str(error), *log.notes])) from None
            if ends and not cut and step + 1 < len(log):
                ended = tr("The episode ended on the line before, but its number is the same.")
                raise log.error(step + 1, ended)
            rows.append((state, action, outcome, cut and not ends))
            standing = None if cut or ends else standing
        script[begin - steps.start : end - steps.start] = rows
    return script


def _never_advances(log: StepLog) -> bool:
    """Whether each step begins where the one before it began, though several led elsewhere."""
    within = ~log.cut[:-1]
    left = within & (log.next_places != log.places)[:-1]
    return bool(left.sum() > 1 and (log.places[1:] == log.places[:-1])[within].all())


def _jump(compiled: CompiledWorld, standing: int, place: int, never_advances: bool) -> InputError:
    problem = tr(
        "The step begins at {here}, but the one before it left the agent at {there}.",
        here=compiled.world.state_label(place),
        there=compiled.world.state_label(standing),
    )
    cause = tr("Every step begins where its episode did. Is state = next_state missing?")
    return InputError(f"{problem} {cause}" if never_advances else problem)


def _outcome(
    compiled: CompiledWorld,
    state: int,
    action: int,
    onward: int,
    reward: float | None,
    slack: float,
) -> int:
    mdp, world = compiled.mdp, compiled.world
    if not mdp.playing[state]:
        raise InputError(
            tr(
                "No step can begin at {state}: it is a wall, a cliff or the end of an episode.",
                state=world.state_label(state),
            )
        )
    if not (outcomes := mdp.outcomes(state, action)):
        raise InputError(no_such_action(world, state, action))
    place_of = compiled.space.place_of
    fitting = [each for each in outcomes if place_of(int(mdp.next_state[each])) == onward]
    if len(fitting) == 1 and reward in (None, mdp.reward[fitting[0]]) and mdp.reward_sd is None:
        return fitting[0]  # the usual case, in which no words need be made ready
    move = f"{world.state_label(state)} {world.action_label(action)}"
    if not fitting:
        possible = dict.fromkeys(world.state_label(int(mdp.next_state[each])) for each in outcomes)
        raise InputError(
            tr(
                "{move} cannot lead to {logged}. It leads to {possible}.",
                move=move,
                logged=world.state_label(onward),
                possible=" / ".join(list(possible)[:9]),
            )
        )
    noisy = [each for each in fitting if mdp.noise_of(each)]
    if noisy:
        if reward is None:
            raise InputError(tr("The reward of {move} is noisy. Add a 'reward' column.", move=move))
        if reward not in {mdp.reward[each] for each in fitting if each not in noisy}:
            return min(noisy, key=lambda each: abs(reward - mdp.reward[each]) / mdp.noise_of(each))
    rewards = sorted({float(mdp.reward[each]) for each in fitting})
    told = {"move": f"{move} → {world.state_label(onward)}"}
    told["paid"] = " / ".join(f"{amount + 0:.12g}" for amount in rewards)
    if reward is None and len(rewards) > 1:
        raise InputError(tr("{move} can pay {paid}. Add a 'reward' column to say which.", **told))
    nearest = (
        rewards[0] if reward is None else min(rewards, key=lambda amount: abs(amount - reward))
    )
    if reward is not None and abs(nearest - reward) > slack + 1e-6 * abs(nearest):
        raise InputError(
            tr("{move} pays {paid} in this world, not {logged:.12g}.", logged=reward, **told)
        )
    return max(fitting, key=lambda each: (mdp.reward[each] == nearest, mdp.probability[each]))
