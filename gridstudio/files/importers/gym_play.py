"""Playing a copy of an environment, to see where it starts and how its steps turn out."""

import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gridstudio.core.arrays import Mask
from gridstudio.core.global_generators import GlobalGenerators
from gridstudio.core.progress import Progress
from gridstudio.files.importers.gym_copy import EnvironmentCopy, Unplayable
from gridstudio.mdp.exact import solve
from gridstudio.mdp.model import Mdp

_STEPS, _RESETS = 10_000, 2_000
_LONGEST_EPISODE, _LONGEST_WANDER = 1_000, 100
_MOST_SECONDS = 10.0  # for each of those, in an environment that is slow
# Episodes take turns: the best route meets the far rewards, and wandering meets the rest.
_WANDERING = (0.0, 0.2, 1.0)


class Arrival(NamedTuple):
    state: int
    ended: bool


# By state and action, and then by arrival, the rewards that were paid.
Steps = dict[tuple[int, int], dict[Arrival, list[float]]]


@dataclass
class PlayedSteps:
    starts: Counter[int] = field(default_factory=Counter)
    steps: Steps = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    renumbered: tuple[int, int] | None = None  # a state, and the other number it was observed as
    recoded: bool = False  # whether observations were something other than numbers
    failure: str = ""  # why the play stopped early


def play(env: Any, mdp: Mdp, resting: Mask, progress: Progress) -> PlayedSteps:
    """Play a copy of `env` with a fixed seed, and return what it did. `mdp` is its table."""
    route = solve(replace(mdp, gamma=0.99), progress).route.tolist()
    played = PlayedSteps()
    with GlobalGenerators(0).installed():
        try:
            copy = _attempt(EnvironmentCopy, env)
            _attempt(copy.reset, 0)
            _take_steps(copy, mdp, resting, route, played, progress)
            _draw_starts(copy, played, progress)
            played.renumbered, played.recoded = copy.renumbered, copy.recoded
        except Unplayable as reason:
            played.failure = str(reason)
    return played


def _attempt(call: Any, *args: Any) -> Any:
    try:
        return call(*args)
    except Unplayable:
        raise
    except Exception as error:  # the user's code may raise anything
        raise Unplayable(f"{type(error).__name__}: {error}"[:200]) from error


def _take_steps(
    copy: EnvironmentCopy,
    mdp: Mdp,
    resting: Mask,
    route: list[int],
    played: PlayedSteps,
    progress: Progress,
) -> None:
    dice, tries = random.Random(0), Counter[tuple[int, int]]()
    deadline = time.monotonic() + _MOST_SECONDS
    state, over, episodes, length = 0, True, 0, 0
    for _ in range(_STEPS):
        progress(None)
        if time.monotonic() > deadline:
            return
        if over:
            state, episodes, length = _attempt(copy.reset), episodes + 1, 0
        if not 0 <= state < mdp.states or resting[state]:
            over = True
            continue
        action, wandering = route[state], _WANDERING[episodes % len(_WANDERING)]
        if action < 0 or dice.random() < wandering:
            actions = mdp.allowed[state].nonzero()[0].tolist()
            action = min((tries[state, each], dice.random(), each) for each in actions)[2]
        tries[state, action] += 1
        after, reward, ended, truncated = _attempt(copy.step, action)
        # Whether the step into a resting state ends, or the next, changes no value.
        ended = ended or (0 <= after < mdp.states and bool(resting[after]))
        played.steps[state, action][Arrival(after, ended)].append(reward)
        state, length = after, length + 1
        over = (
            ended or truncated or length >= (_LONGEST_EPISODE if wandering < 1 else _LONGEST_WANDER)
        )


def _draw_starts(copy: EnvironmentCopy, played: PlayedSteps, progress: Progress) -> None:
    deadline = time.monotonic() + _MOST_SECONDS
    while played.starts.total() < _RESETS and time.monotonic() < deadline:
        progress(None)
        played.starts[_attempt(copy.reset)] += 1
