"""What every learner has: the MDP, the counters, the last update and the learning curve."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import IntEnum
from types import CodeType
from typing import Any, ClassVar

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.parameters import Value
from gridstudio.engine.explaining.lines import Assumption, Line
from gridstudio.engine.overlays import Overlay
from gridstudio.engine.parts.random_numbers import RandomStream, draw, standard_normal
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.state import index, length, number, rarely, setting, table, widen
from gridstudio.mdp.model import Mdp

CURVE_BINS = 1024
KEPT_EPISODES = 1 << 20
EPISODE_RING = ("episode_returns", "episode_lengths", "episode_cuts")
NO_ACTION = -1
# A place in the journal is an entry's position in its flat table times this, plus the table's.
MOST_TABLES = 64

# What a saved run must satisfy: a field's name, and whether it does. A failure ends the rest.
Checks = Iterator[tuple[str, object]]


class Stop(IntEnum):
    """Why a kernel stopped before its limits. These are the bits of `Learner.stop`."""

    FINISHED = 1  # a planner converged
    GAVE_UP = 2  # a planner used up its sweeps
    OVERFLOW = 4
    FULL = 8  # a table must grow
    # These five happen only at breakpoints. The first three are also bits of `Learner.watch`.
    ENTERED = 16  # the agent arrived in this state
    CHANGED = 32  # its entry for `watch_action` changed, or any, if that is NO_ACTION
    REORDERED = 64  # the greedy actions here, or in a state that leads here, may have changed
    LARGE_ERROR = 128
    EPISODE_OVER = 256
    FAILED = 512  # a user's rule made a mistake


# Such a run can go no further.
HALTED = Stop.FINISHED | Stop.GAVE_UP | Stop.OVERFLOW | Stop.FAILED


class Learner(RandomStream):
    """The state of any algorithm. Its methods are hooks, which parts extend by calling `super`."""

    # Whether its estimates are `q`, by state and action, or else `values`, by state.
    by_action: ClassVar[bool] = False
    # If so, its equation's indices and loops are checked, and its mistakes are reported by line.
    runs_users_rule: ClassVar[bool] = False
    # Whether it ever has work to do between steps.
    can_be_busy: ClassVar[bool] = False
    # Whether its updates draw random numbers, and whether one changes more than its own entry.
    draws_as_it_learns: ClassVar[bool] = False
    changes_other_entries: ClassVar[bool] = False
    # Whether what it begins with, other than its generator, always depends on the seed.
    starts_at_random: ClassVar[bool] = False
    # The tables whose mean its estimates are, if any.
    averaged: ClassVar[Sequence[str]] = ()

    # The MDP: see `Mdp`.
    states: int = length()
    actions: int = length(usual=4)
    pairs: int = length()
    pair_bounds: int = length()
    outcomes: int = length()
    gamma: float = setting(1.0, "γ")
    deterministic: bool = setting(False)
    first_outcomes: Ints = table(np.uint32, "pair_bounds", given=True)
    next_states: Ints = table(np.uint32, "outcomes", given=True, symbol="s′", below="states")
    probabilities: Floats = table(np.float64, "outcomes", given=True, symbol="p")
    rewards: Floats = table(np.float64, "outcomes", given=True, symbol="r")
    ends: Mask = table(np.bool_, "outcomes", given=True)
    # As many as `outcomes` if any reward is noisy, or else none.
    noisy_outcomes: int = length(usual=0)
    reward_sds: Floats = table(np.float64, "noisy_outcomes", given=True)

    ticks: int = number(0)
    steps: int = number(0)
    episodes: int = number(0)
    tick_limit: int = setting(0)
    step_limit: int = setting(0)
    episode_limit: int = setting(0)
    stop: int = number(0)
    # True while there is work to do before the next step.
    busy: bool = number(False)

    # The last update, at tick `updated_at`, moved an entry from `old` to `new`, at `rate`.
    updated_at: int = number(0)
    updated_state: int = index()
    updated_action: int = number(NO_ACTION)
    old: float = number(0.0)
    earlier_old: float = number(0.0)
    new: float = number(0.0)
    rate: float = number(0.0)
    # What it wrote over: see `journal`.
    journal_room: int = length()
    writes: int = index()
    journal_places: Ints = table(np.int64, "journal_room", used="writes")
    journal_values: Floats = table(np.float64, "journal_room", used="writes")

    # Breakpoints: see `watching`.
    watching: bool = setting(False)
    stop_for: int = setting(0)
    watch_action: int = setting(NO_ACTION)
    error_limit: float = setting(np.inf)
    watch: Array = table(np.uint8, "states", given=True)
    noticed_at: Ints = table(np.int64, 1, given=True)

    # Sums of return and steps over 2 ** bin_shift episodes a bin.
    bin_shift: int = number(0)
    curve: Floats = table(np.float64, CURVE_BINS, 2)
    # The latest episodes, in a ring. It is too big for checkpoints: a replay fills it again.
    episode_returns: Floats = table(np.float64, KEPT_EPISODES, given=True)
    episode_lengths: Ints = table(np.uint32, KEPT_EPISODES, given=True)
    episode_cuts: Mask = table(np.bool_, KEPT_EPISODES, given=True)

    @classmethod
    def check(cls, mdp: Mdp) -> None:
        """Raise InputError if the algorithm cannot work on this MDP."""

    @classmethod
    def check_parameters(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> None:
        """Raise InputError if it cannot work on this MDP with these parameters."""

    def read_parameters(self, parameters: Mapping[str, Value]) -> None:
        """Keep what it needs of parameters that are no numbers. `configure` comes next."""

    def configure(self, mdp: Mdp) -> None:
        """Set the settings and the given tables: at the start, and after any change."""
        self.states, self.actions, self.outcomes = mdp.states, mdp.actions, len(mdp.reward)
        self.pairs, self.pair_bounds = mdp.states * mdp.actions, len(mdp.first)
        self.gamma, self.deterministic = mdp.gamma, mdp.deterministic
        self.first_outcomes, self.next_states = mdp.first, mdp.next_state
        self.probabilities, self.rewards, self.ends = mdp.probability, mdp.reward, mdp.ends
        noise = np.zeros(0) if mdp.reward_sd is None else mdp.reward_sd
        self.noisy_outcomes = len(noise)
        self.reward_sds = noise
        self.journal_room = mdp.actions + 8

    def take_given(self, tables: Mapping[str, Array]) -> None:
        """Set those given tables that need more than the MDP, such as a policy to follow."""
        for name, given in tables.items():
            setattr(self, name, given)

    def start(self, mdp: Mdp) -> None:
        """Begin from the tables, once they hold their starting values."""

    def adapt(self, mdp: Mdp) -> None:
        """Mend what was learned to fit the settings, once the tables have their shapes."""

    def before_renumbering(self) -> None:
        """Bring up to date the tables by state, which are about to follow an edit."""

    def renumber(self, renumbering: Renumbering) -> None:
        """Mend the tables that hold ids. Those by state and action have followed already."""

    def follow_watch(self) -> None:
        """Take note that `watch` has changed."""

    def abandon_episode(self) -> None:
        """Forget the episode in progress, which an edit has cut short."""

    def repeat_users_call(self) -> None:
        """Call again, as plain Python, the user's function that a kernel failed in."""

    def users_code(self) -> CodeType | None:
        """Return the code of the user's function that was called last."""
        return None

    def users_generators(self) -> AbstractContextManager[Any]:
        """Return a context in which `random` gives what it gave to the user's last call."""
        return nullcontext()

    def grow(self) -> None:
        """Make room, after the kernel has stopped for lack of it."""

    def validate(self, mdp: Mdp) -> Checks:
        """Yield what must hold of a state that was read from a file, for a kernel to be safe."""
        binned = self.bin_shift < 63 and self.episodes <= CURVE_BINS << self.bin_shift
        yield "bin_shift", binned
        yield "stop", not self.stop & ~HALTED
        yield "busy", self.can_be_busy or not self.busy
        tables = list(self.tables.values())
        for place in self.rows_in_use("journal_places").tolist():
            position, table_number = divmod(place, MOST_TABLES)
            yield (
                "journal_places",
                table_number < len(tables) and position < tables[table_number].size,
            )
        # An edit can leave ids behind that are never read again; only the live ones are checked.
        if self.updated_at:
            yield "updated_state", self.updated_state < self.states
            yield "updated_action", self.updated_action < self.actions

    # How the layers above read a learner.

    @property
    def estimates(self) -> Floats:
        """Its Q table if it is `by_action`, or else its state values."""
        raise NotImplementedError

    def estimates_at(self, states: Ints) -> Floats:
        """Return a copy of these states' rows of `estimates`."""
        return self.estimates.take(states, axis=0)

    def estimate_of(self, state: int, action: int) -> float:
        """Return one of `estimates`. The action counts only if it is `by_action`."""
        return float(self.estimates.item((state, action) if self.by_action else state))

    def rows_of(self, name: str, states: Ints | None = None) -> Floats:
        """Return a table by state, or a copy of these states' rows of it."""
        whole: Floats = getattr(self, name)
        return whole if states is None else whole.take(states, axis=0)

    @property
    def diverged(self) -> bool:
        """Whether it has stopped because its weights grew without bound, which is no error."""
        return False

    @property
    def route_scores(self) -> Floats:
        """The table that its greedy route follows: by state and action, or state values."""
        return self.estimates

    @property
    def updates_made(self) -> int:
        """The backups so far, real or imagined. One that follows traces counts once."""
        return self.ticks

    @property
    def tick_seconds(self) -> float:
        """Roughly what a kernel takes for a tick, if that is far more than a table's; or 0."""
        return 0.0

    @classmethod
    def keeps_only_policy(cls, mdp: Mdp) -> bool:
        """Whether the values to show are those of its policy, worked out exactly."""
        return False

    def own_policy(self, states: Ints) -> Floats | None:
        """Return these states' rows of the policy that it improves, if it keeps one."""
        return None

    def unknown_states(self) -> Mask | None:
        """Return the states for which it has no value to show."""
        return None

    def overlays(self, focus: int | None) -> Iterator[Overlay]:
        """Yield what to draw of its workings, given the state that the user points at."""
        yield from ()

    @property
    def explained_action(self) -> int:
        """The action that an explanation of the last update calls A."""
        return self.updated_action

    def target_parts(self) -> tuple[float, float, float] | None:
        """Return α, R and γ if the last update was toward R + γ × something. Replay reads it."""
        return None

    def explained(self, lines: list[Line]) -> list[Line]:
        """Return the equations to show, given those that its last update's code gave."""
        return lines

    def remark(self, lines: list[Line]) -> str:
        """Return what to say beside these equations of its last update."""
        return ""

    def has_usual_target(self, lines: list[Line]) -> bool:
        """Return whether `assumptions` is true of the update that these equations show."""
        return True

    def assumptions(self) -> list[Assumption]:
        """Return the next actions that its latest targets counted on."""
        return []


def may_go_on(learner: Learner) -> bool:
    if rarely(learner.ticks >= learner.tick_limit) or rarely(learner.stop):
        return False
    if rarely(learner.steps >= learner.step_limit) or rarely(
        learner.episodes >= learner.episode_limit
    ):
        return learner.busy
    return True


def first_outcome(learner: Learner, state: int, action: int) -> int:
    """Return where an action's outcomes begin. They end where those of `action + 1` begin."""
    pair = state * learner.actions + action
    return pair if learner.deterministic else widen(learner.first_outcomes[pair])


def has_action(learner: Learner, state: int, action: int) -> bool:
    if learner.deterministic:
        return True
    return first_outcome(learner, state, action) < first_outcome(learner, state, action + 1)


def sample_outcome(learner: Learner, state: int, action: int) -> int:
    if learner.deterministic:
        return first_outcome(learner, state, action)
    begin, end = first_outcome(learner, state, action), first_outcome(learner, state, action + 1)
    return begin if end - begin == 1 else draw(learner, learner.probabilities, begin, end)


def is_noisy(learner: Learner, outcome: int) -> bool:
    return rarely(learner.noisy_outcomes) and learner.reward_sds[outcome] > 0


def sample_reward(learner: Learner, outcome: int) -> float:
    """Return what an outcome pays this time. Nothing is drawn for one that has no noise."""
    reward: float = learner.rewards[outcome]
    if is_noisy(learner, outcome):
        reward += learner.reward_sds[outcome] * standard_normal(learner)
    return reward


def log_episode(learner: Learner, total: float, steps: int, cut: bool) -> None:
    """Add an episode to the curve. A planner logs a sweep, with its largest change as `total`."""
    slot = learner.episodes & (KEPT_EPISODES - 1)
    learner.episode_returns[slot] = total
    learner.episode_lengths[slot] = steps
    learner.episode_cuts[slot] = cut
    if rarely(learner.episodes >> learner.bin_shift == CURVE_BINS):
        learner.bin_shift += 1
        halve_bins(learner.curve)
    learner.curve[learner.episodes >> learner.bin_shift, 0] += total
    learner.curve[learner.episodes >> learner.bin_shift, 1] += steps
    learner.episodes += 1
    learner.stop |= learner.stop_for & Stop.EPISODE_OVER.value


def halve_bins(bins: Floats) -> None:
    """Merge each two of a curve's bins, which have two columns."""
    for entry in range(2 * CURVE_BINS):
        row, column = entry >> 1, entry & 1
        total = bins[row, column]
        bins[row, column] = 0.0
        bins[row >> 1, column] += total
