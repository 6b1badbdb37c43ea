"""What a watched program tells whatever shows it. All of it is plain data of our own."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.text import tr
from gridstudio.mdp.exact import evaluate, solve_soft
from gridstudio.runs.reference import Reference
from gridstudio.runs.views import Curve
from gridstudio.studies.watching.evidence import Evidence
from gridstudio.studies.watching.expectation import Expectation, ProgramStep, Seen
from gridstudio.studies.watching.watched_world import WatchedWorld


@dataclass(frozen=True, eq=False)
class WatchSubject:
    """What is being watched, and what it is held against."""

    world: WatchedWorld
    expectation: Expectation | None
    policy: Floats | None = None  # whose values the program predicts, if it does not seek the best
    epsilon: float = 0.0  # of the policy whose values it learns, as Sarsa does

    def reference(self) -> Reference:
        """Return the exact answer that the program should come to. This may be slow."""
        compiled = self.world.compiled
        if self.policy is not None:
            return Reference(evaluate(compiled.mdp, self.policy), tr("the evaluated policy"))
        if self.epsilon:
            label = tr("the best ε-greedy policy, ε = {epsilon:g}", epsilon=self.epsilon)
            return Reference(solve_soft(compiled.mdp, self.epsilon), label, explores=True)
        return Reference(compiled.optimum(), tr("the optimum"))


class ProgramStatus(Enum):
    RUNNING = auto()
    HELD = auto()  # by Pause or Step
    STOPPED = auto()  # held at its first wrong update
    CLOSED = auto()  # it has closed the environment, and may yet go on
    ENDED = auto()


class Order(Enum):
    """What the window may ask of the program, as a line of this word and perhaps a number."""

    READY = "ready"
    FRAME = "frame"  # send another when there is news
    RUN = "run"
    PAUSE = "pause"
    STEP = "step"
    EPISODE = "episode"
    SEARCH = "search"  # run at full speed, until no more evidence is wanted
    RATE = "rate"
    GONE = "gone"


@dataclass(frozen=True, eq=False)
class ProgramFrame:
    """A program at one moment, just after an update."""

    status: ProgramStatus
    steps: int
    episodes: int
    entries: Floats | None  # V or Q by state; None while it has no table
    visits: Ints  # (states, actions)
    trail: Ints  # of this episode, ending where the agent is
    curve: Curve
    step: ProgramStep | None  # the last
    seen: Seen | None  # the last update that was tested
    checked: int
    has_gone_wrong: bool
    notes: list[str]
    evidence: Evidence | None = None  # only if there is more than the last frame had

    @property
    def agent(self) -> int | None:
        return int(self.trail[-1]) if len(self.trail) else None

    @property
    def focus(self) -> int:
        """The state whose layer to show: the agent's, or after an episode's end the one before."""
        if self.step and self.step.ended and self.agent == self.step.next_state:
            return self.step.state
        return self.agent or 0


def curve_of(returns: Floats, lengths: Ints, most_points: int = 128) -> Curve:
    """Return the means over bins of episodes. Bins of a power of two stay put as more come."""
    width = 1 << (len(returns) // most_points).bit_length()
    begins = np.arange(0, len(returns), width)
    counts = np.minimum(len(returns) - begins, width)
    means = (np.add.reduceat(each, begins) / counts for each in (returns, lengths))
    return Curve(begins + (counts + 1) / 2, *means)
