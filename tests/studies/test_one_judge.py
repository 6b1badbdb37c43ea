"""Whatever calls a greedy policy optimal, or the best, agrees with `check`."""

import numpy as np
import pytest

import gridstudio
from gridstudio.core.progress import no_progress
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.studies.advice.advice import advise
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.standing import Reading, yardstick_for
from gridstudio.studies.advice.verdict import verdict_on
from gridstudio.world.grid import GridWorld


@pytest.mark.parametrize("loss", [0, 1e-4, 1])
def test_advice_and_the_status_line_call_best_only_what_check_calls_optimal(loss):
    moves = np.zeros((3, 2, 2))
    moves[:, :, 1] = 1
    world = gridstudio.from_arrays(moves, [[1000, 1000 + loss, 0], [0, 0, 0]], gamma=0.9)
    run = Run(world, "q-learning")
    run.advance(50)
    run.learner.q[0] = 1, 0, 0
    optimal = gridstudio.check(world, run.learner.q).policy_optimal
    assert optimal == (loss == 0)

    finding = advise(Observation.of(run), may_run=False).main
    assert finding.cause == "learned"
    assert (finding.title == "It has learned") == optimal
    best, reading = (
        yardstick_for(run.compiled, run.algorithm, run.config, no_progress),
        Reading.of(run),
    )
    words = verdict_on(best, reading, best.measure(reading, no_progress), no_progress).words
    assert ("found a best" in words) == optimal


def test_no_breakpoint_takes_walking_into_a_wall_for_the_optimal_route():
    corridor = GridWorld.from_rows("S" + "." * 60 + "G", gamma=0.5)
    run = Run(corridor, "q-learning", {"alpha": 1, "epsilon": 0})
    history, until = History(run), Until(ticks=30)
    history.set_breakpoints(Breakpoints(optimal_route=True))
    while not run.reached(until):
        stopped = history.work(until, Pace(1))
        assert not stopped or gridstudio.check(corridor, run.learner.q).policy_optimal


def test_a_loop_is_warned_of_however_far_the_goal():
    corridor = GridWorld.from_rows("S" + "." * 60 + "G", gamma=0.5)
    trained = gridstudio.train(corridor, "q-learning", steps=1)
    trained.run.learner.q[:] = 0, 0, 0, 1
    assert any("goes round in a loop" in each for each in trained.warnings)
