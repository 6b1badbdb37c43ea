"""The loops that a kernel puts around an algorithm's tick."""

from collections.abc import Callable
from typing import Any

from gridstudio.core.fingerprint import functions_in
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.compiling.lowering import StateType, transfers
from gridstudio.engine.compiling.pipelines import jitable
from gridstudio.engine.journal import JOURNAL_TABLES
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Learner, Stop, may_go_on
from gridstudio.engine.state import rarely

# No tick of a learner that is never `busy` depends on what the one before it left in these. They
# serve to show and explain a tick, which no one does for a pair, and registers are scarce there.
_OF_LAST_TICK = (
    *("moved_at", "state", "action", "outcome", "reward", "ended", "truncated", "manner"),
    *("next_manner", "updated_at", "updated_state", "updated_action", "old", "earlier_old"),
    *("new", "rate", "writes", "rng_before"),
)


def loop_over_learners(algorithm: Algorithm, state: StateType) -> Callable[[int, int], None]:
    """Return what a `Kernel` does, as a function for numba to compile."""
    tick: Any = algorithm.tick
    tuned, guarded = bool(state.constants), algorithm.is_users_rule
    # Pairs take time to compile, and gain most where a short tick waits on its choice from Q.
    is_long = algorithm.state.can_be_busy or issubclass(algorithm.state, Approximating)
    paired = tuned and algorithm.state.by_action and not is_long
    counted = tuned and algorithm.moves and not algorithm.state.can_be_busy
    tick_one = jitable(_loop_of_one(tick, counted, guarded))
    tick_two = jitable(_loop_of_two(tick, guarded))
    check_out, check_in = transfers(state)
    assumed = {"watching": False, "stop_for": 0, "stop": 0}
    # A pair keeps no journal either, unless its ticks read that.
    if not any(JOURNAL_TABLES & set(each.__code__.co_names) for each in functions_in(tick)):
        assumed["journal_room"] = 0
    check_out_lean, check_in_lean = transfers(state, assumed, _OF_LAST_TICK)

    def advance(address: int, count: int) -> None:
        if paired:
            for place in range(0, count - 1, 2):
                first, second = check_out_lean(address, place), check_out_lean(address, place + 1)
                tick_two(first, second)
                check_in_lean(first, address, place)
                check_in_lean(second, address, place + 1)
                if first.stop or second.stop:
                    return
        for place in range(count):
            learner = check_out(address, place)
            tick_one(learner)
            check_in(learner, address, place)
            if learner.stop:
                return

    return advance


def _loop_of_one(tick: Any, counted: bool, guarded: bool) -> Any:
    ticked = _ticking(tick)

    def loop(learner: Learner) -> None:
        # In its own copy of the loop, the compiler drops every test for a breakpoint.
        if counted and not learner.watching and may_go_on(learner):
            left = _ticks_left(learner, learner.tick_limit)
            while left > 0 and ticked(learner):
                left -= 1
        while may_go_on(learner):
            learner.ticks += 1
            tick(learner)

    def guarded_loop(learner: Learner) -> None:
        try:
            loop(learner)
        except Exception:
            learner.stop |= Stop.FAILED.value

    return guarded_loop if guarded else loop


def _loop_of_two(tick: Any, guarded: bool) -> Any:
    """Return a loop that ticks two learners in turn, until either reaches a limit.

    A step mostly waits on one chain of loads and comparisons, and a core can follow two at once.
    """
    ticked = _ticking(tick)

    def loop(first: Acting, second: Acting) -> None:
        # This is `may_go_on`, with most of its tests taken out of the loop.
        left = _ticks_left(second, _ticks_left(first, first.tick_limit))
        while left > 0 and ticked(first) and ticked(second):
            left -= 1

    def guarded_loop(first: Acting, second: Acting) -> None:
        try:
            loop(first, second)
        except Exception:
            first.stop |= Stop.FAILED.value

    return guarded_loop if guarded else loop


def _ticking(tick: Any) -> Any:
    def ticked(learner: Acting) -> bool:
        if rarely(learner.over) and learner.episodes >= learner.episode_limit:
            return False
        learner.ticks += 1
        tick(learner)
        return not rarely(learner.stop)

    return ticked


def _ticks_left(learner: Learner, most: int) -> int:
    """Return how many ticks, up to `most`, keep within the limits of ticks and steps."""
    ticks, steps = learner.tick_limit - learner.ticks, learner.step_limit - learner.steps
    left = ticks if ticks < steps else steps
    return left if left < most else most
