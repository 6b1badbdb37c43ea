from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.core.progress import no_progress
from gridstudio.drawing.lenses import Lens, look_through
from gridstudio.runs import views
from gridstudio.runs.events import SetParameters
from gridstudio.runs.history import History
from gridstudio.runs.live.frames import Beside, Request
from gridstudio.runs.live.viewer import Viewer
from gridstudio.runs.pace import Pace
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run, Until
from gridstudio.runs.snapshot import Region
from gridstudio.world.grid import GridWorld
from tests.drawing.samples import DRAWN_MAZE


def frame_of(run, viewer=None, running=True, stepped=False, history=None, **wanted):
    request = Request(Region.whole(run.compiled.space), **wanted)
    return (viewer or Viewer()).frame(history or History(run), request, None, running, stepped)


@pytest.fixture
def maze_run():
    run = Run(gridstudio.load(DRAWN_MAZE), "q-learning", {"alpha": 0.5})
    run.advance(episodes=3000)
    return run


def assert_one_slope(snapshot, space):
    """Each cell that the route first enters by a plain step is worth 1 more than the last."""
    route = snapshot.route.states
    assert len(set(space.layer_of(route))) > 1
    _, firsts = np.unique(space.place_of(route), return_index=True)
    values = [snapshot.value_at(space.coordinates(state)) for state in route[:-1]]
    plain = [at for at in firsts[firsts < len(route) - 2] if at + 1 in firsts]
    plain = [at for at in plain if space.layer_of(route[at]) == space.layer_of(route[at + 1])]
    assert len(plain) > 30
    assert [values[at + 1] - values[at] for at in plain] == pytest.approx(
        [1] * len(plain), abs=0.05
    )


def test_the_learned_route_is_one_slope_and_does_not_flip_while_running(maze_run):
    viewer, space = Viewer(), maze_run.compiled.space
    first, held = frame_of(maze_run, viewer).snapshot, set()
    assert_one_slope(first, space)
    for _ in range(30):
        maze_run.advance(7)
        held.add(space.layer_of(maze_run.agent.next_state))
        assert (frame_of(maze_run, viewer).snapshot.states != first.states).mean() < 0.03
    assert len(held) > 1


def test_a_planner_s_and_an_exact_route_are_one_slope_too():
    world = gridstudio.load(DRAWN_MAZE)
    world.rules = world.rules.changed(flower_reward=30)
    run = Run(world, "value-iteration")
    run.advance()
    exact = views.exact_snapshot(run.compiled, run.compiled.optimum(no_progress))
    for snapshot in (frame_of(run, running=False).snapshot, exact):
        assert_one_slope(snapshot, run.compiled.space)


def test_lenses_inspect_and_the_table_are_of_the_state_that_the_cell_shows(maze_run):
    run, cell = maze_run, (11, 8)
    place = run.compiled.space.place_at(*cell)
    frame = frame_of(run, inspected=place, listed=(0, place), pair_visits=True)
    state = frame.snapshot.states[cell]
    assert state != place
    assert frame.inspection.state == frame.listed.states[1] == state
    truth = reference(run.compiled, run.algorithm, run.config)
    value = run.learner.estimates[state].max()
    for lens, expected in (
        (Lens.LEARNED, value),
        (Lens.EXACT, truth.values[state]),
        (Lens.ERROR, value - truth.values[state]),
        (Lens.VISITS, run.agent.visits[state].sum()),
    ):
        assert look_through(lens, frame, truth, False)[0].value_at(cell) == pytest.approx(expected)
        listed = look_through(lens, replace(frame, snapshot=frame.listed), truth, True)[0]
        assert listed.tables.values[1] == pytest.approx(expected)


def test_a_step_shows_the_agent_s_own_layer_and_the_entry_of_its_equation(maze_run):
    run, space = maze_run, maze_run.compiled.space
    for _ in range(40):
        run.advance(1)
        snapshot = frame_of(run, running=False, stepped=True).snapshot
        assert snapshot.holds(snapshot.agent)
        assert snapshot.holds(snapshot.updated[0])
        assert (space.layer_of(snapshot.states) != space.layer_of(snapshot.agent)).sum() <= 1


def test_layers_stand_side_by_side_each_with_its_part_of_the_route(maze_run):
    run, space = maze_run, maze_run.compiled.space
    beside = frame_of(run, beside=Beside.LAYERS).beside
    assert [caption for caption, _ in beside] == list(map(space.layer_label, range(4)))
    q = space.by_layer(run.learner.estimates)
    for layer, (_, snapshot) in enumerate(beside):
        assert snapshot.value_at((5, 5)) == q[layer, space.place_at(5, 5)].max()
        assert snapshot.route is None or set(space.layer_of(snapshot.route.states[:-1])) == {layer}
    assert sum(snapshot.agent is not None for _, snapshot in beside) == 1


@pytest.mark.parametrize("algorithm", ["policy-evaluation", "value-iteration", "policy-iteration"])
def test_the_latest_sweeps_are_right_as_it_runs_and_after_rewinds_and_changes(algorithm):
    history = History(Run(GridWorld.from_rows("G" + "." * 29, *["." * 30] * 3), algorithm))
    run, viewer = history.run, Viewer()

    def check():
        beside = frame_of(run, viewer, history=history, beside=Beside.SWEEPS).beside
        counts = range(max(run.episodes - 2, 0), run.episodes + 1)
        assert [each for each, _ in beside] == [
            f"Sweep {k}" if k else "At the start" for k in counts
        ]
        for count, (_, snapshot) in zip(counts, beside, strict=True):
            fresh = run.again()
            fresh.run_until(Until(ticks=run.ticks, episodes=count))
            assert (snapshot.tables.values.ravel() == fresh.learner.estimates).all()

    def go(sweeps):
        while not run.reached(Until(episodes=sweeps)):
            history.work(Until(episodes=sweeps), Pace(0.001))
            history._keep()

    for sweeps in (0, 1, 2, 3, 9, 20):
        go(sweeps)
        check()
    for tick in (run.ticks - 1, 700, 130, 1500):
        history.seek(tick)
        check()
    history.seek(500)
    history.change(SetParameters({**run.parameters, "sweep": "in-place"}))
    go(8)
    check()
