from pathlib import Path

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.files.runs.step_log import export_log, read_log
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.steering import steer
from gridstudio.runs.history import History
from gridstudio.runs.run import Run
from gridstudio.studies.replay.replay import begin_replay
from gridstudio.world.grid import GridWorld
from tests.eventful import eventful_run

PUBLISHED = Path(__file__).parents[4] / "shared" / "reference"
LEARNERS = [name for name, algorithm in ALGORITHMS.items() if algorithm.moves]
HEADER = "episode,row,col,action,next_row,next_col"
OFFSETS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
SQUARE = GridWorld.from_rows("S..", "...", "..G", gamma=0.9)
ALPHA, GAMMA, START = 0.3, 0.9, 2.0


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.csv"


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="the published run is not at hand")
def test_a_published_td0_run():
    result = gridstudio.replay("sutton-4x4", PUBLISHED / "td0-episodes.csv", "td0", alpha=0.1)
    published = np.loadtxt(PUBLISHED / "td0-values.csv", delimiter=",")
    np.testing.assert_allclose(result.values, published, rtol=0, atol=1e-7)


@pytest.mark.parametrize("slip", [0, 0.3])
@pytest.mark.parametrize("name", LEARNERS)
def test_our_own_log_replays_to_the_same_table(log, name, slip):
    world = GridWorld.from_rows("S.*.", "S#..", "..CG", gamma=0.95, slip=slip)
    run = gridstudio.train(world, name, steps=400, seed=5, step_cap=30)
    run.export_log(log)
    again = gridstudio.replay(world, log, name, seed=5)
    assert (again.steps, again.episodes, again.difference) == (400, run.episodes, None)
    np.testing.assert_array_equal(again.tables.q, run.tables.q)
    assert again.values_given > 0


@pytest.mark.parametrize("world", ["blocking-maze", "braised-pork"])
def test_a_changing_world_and_a_table_replay_too(log, world):
    run = gridstudio.train(world, "q-learning", steps=3000)
    run.export_log(log)
    again = gridstudio.replay(world, log, "q-learning", seed=9)
    assert again.difference is None
    np.testing.assert_array_equal(again.q, run.q)


@pytest.mark.parametrize("name", ["sarsa", "n-step-sarsa", "mc-control", "dyna-q"])
def test_a_log_has_every_step_of_an_eventful_run(log, name):
    run = eventful_run(name)
    export_log(run, log)
    assert len(log.read_text().splitlines()) == run.steps + 1


def right(old, reward, best, taken, ended):
    return old + ALPHA * (reward + GAMMA * best * (not ended) - old)


def write_q_learning(log, update=right, style="{!r}", dtype=float):
    """Someone's own Q-learning, under a random policy. Gives the first line that is wrong."""
    rng, names = np.random.default_rng(1), list(OFFSETS)
    q, lines, wrong = np.full((3, 3, 4), START, dtype), [f"{HEADER},reward,value"], []
    for episode in range(8):
        here, action = (0, 0), rng.integers(4)
        while here != (2, 2):
            there = tuple(np.clip(np.add(here, OFFSETS[names[action]]), 0, 2).tolist())
            ended, following = there == (2, 2), rng.integers(4)
            facts = q[*here, action], 10 if ended else -1, q[there].max(), q[*there, following]
            q[*here, action] = value = update(*facts, ended)
            wrong += [len(lines) + 1] * bool(abs(value - right(*facts, ended)) > 1e-5)
            cells = episode, *here, names[action], *there, facts[1], style.format(float(value))
            lines.append(",".join(map(str, cells)))
            here, action = there, following
    log.write_text("\n".join(lines))
    return min(wrong, default=None)


def difference_in(log):
    return gridstudio.replay(SQUARE, log, "q-learning", alpha=ALPHA, initial_value=START).difference


@pytest.mark.parametrize("style", ["{!r}", "{:.1f}", "{:.3f}", "{:g}", "{:.3g}", "{:.2e}"])
@pytest.mark.parametrize("dtype", [float, np.float32])
def test_right_code_passes_however_it_prints(log, style, dtype):
    write_q_learning(log, style=style, dtype=dtype)
    assert difference_in(log) is None


@pytest.mark.parametrize(
    ("update", "slip"),
    [
        (lambda q, r, best, taken, end: q + ALPHA * (r + best * (not end) - q), "γ is left out"),
        (lambda q, r, best, taken, end: right(q, r, taken, taken, end), "as Sarsa does"),
        (lambda q, r, best, taken, end: right(q, r, best, taken, False), "terminal is worth 0"),
        (lambda q, r, best, taken, end: q + ALPHA * (r + GAMMA * best), "not subtracted"),
        (lambda q, r, best, taken, end: q + 0.2 * (r + GAMMA * best - q), "rate of 0.2"),
        (lambda q, r, best, taken, end: q + ALPHA * (r + 0.99 * best - q), "discount of 0.99"),
        (lambda q, r, best, taken, end: q, "update is missing"),
    ],
)
def test_a_planted_slip_is_found_and_named(log, update, slip):
    line = write_q_learning(log, update, "{:.6f}")
    difference = difference_in(log)
    assert (difference.line, difference.step, difference.tick) == (line, line - 1, line - 1)
    assert slip in " ".join(difference.slips)
    # The update that ends an episode has no next value.
    target = "[R − Q(S,A)]" if "terminal" in slip else "max Q(S′,a)"
    assert target in difference.our_calculation
    assert "implies a target" in difference.as_text()


def test_a_short_number_among_long_ones_is_taken_as_exact(log):
    log.write_text(f"{HEADER},value\n1,0,0,up,0,0,-0.125\n1,0,0,up,0,0,-0.2\n")
    assert gridstudio.replay(SQUARE, log, "q-learning", alpha=0.125).difference.line == 3


def test_an_infinite_value_is_a_wrong_one(log):
    log.write_text(f"{HEADER},value\n1,0,0,up,0,0,-inf\n")
    assert gridstudio.replay(SQUARE, log, "q-learning").difference.line == 2


def test_monte_carlo_is_checked_in_the_order_of_its_backward_pass(log):
    world = GridWorld.from_rows("S.G")
    log.write_text(f"{HEADER},value\n1,0,0,right,0,1,0.9\n1,0,1,right,0,2,1.0\n")
    assert gridstudio.replay(world, log, "mc-prediction").difference is None
    difference = gridstudio.replay(world, log, "mc-prediction", alpha=0.5).difference
    assert (difference.line, difference.tick, difference.ours) == (3, 3, 5)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,0,0,up,0,0\n\n1,0,0,right,1,0", r"Line 4: \(0,0\) right cannot lead to \(1,0\)"),
        ("1,0,0,up,0,0\n1,1,1,up,0,1", r"Line 3: The step begins at \(1,1\)"),
        ("1,2,1,right,2,2\n1,0,0,up,0,0", "Line 3: The episode ended"),
        ("1,2,2,up,1,2", "Line 2: No step can begin"),
        ("1,0,0,up,0,0,-2", "Line 2: .* pays -1 in this world, not -2"),
        ("1,0,3,up,0,3", "Line 2: .*off the map"),
        ("1,0,0,jump,0,0", "Line 2: .*no action 'jump'"),
        ("1,0,0,up", "Line 2: 'next_row' is empty"),
        ("2,0,0,up,0,0\n3,0,0,up,0,0\n2,0,0,up,0,0", "Line 4: Episode 2 came before"),
        ("", "no steps"),
    ],
)
def test_an_impossible_line_is_named(log, rows, message):
    log.write_text(f"{HEADER},reward\n{rows}\n")
    with pytest.raises(InputError, match=f"^log.csv: .*{message}"):
        gridstudio.replay(SQUARE, log, "sarsa")


def test_a_bump_and_a_fall_need_the_reward_to_tell_them_apart(log):
    world = gridstudio.load("cliff-walking", slip=0.2)
    log.write_text(f"{HEADER}\n1,3,0,down,3,0\n")
    with pytest.raises(InputError, match="can pay -100 / -1"):
        gridstudio.replay(world, log, "td0")
    log.write_text(f"{HEADER},reward\n1,3,0,down,3,0,-100\n")
    assert gridstudio.replay(world, log, "td0").values[3, 0] == -10


def test_an_episode_longer_than_the_default_cap_is_not_cut(log):
    log.write_text("\n".join([HEADER, *["1,0,0,up,0,0"] * 10_050]))
    result = gridstudio.replay(SQUARE, log, "td0")
    assert (result.steps, result.episodes) == (10_050, 0)


def test_a_replay_begins_unplayed(log):
    write_q_learning(log)
    steps = read_log(log, SQUARE)
    run = begin_replay(CompiledWorld.of(SQUARE), steps, "sarsa")
    assert run.ticks == 0
    run.advance(3)
    assert run.learner.next_state == steps.next_places[2]


def test_steering_moves_the_agent_and_teaches_it():
    history = History(run := Run(GridWorld.from_rows("S.G"), "q-learning", {"alpha": 0.5}))
    for action in (1, 3, 1, 1):
        history.change(steer(run, action))
        run.advance(1)
    assert (run.episodes, run.learner.q[1, 1], run.learner.q[1, 3]) == (1, 5, -0.5)
    with pytest.raises(InputError, match="no action"):
        steer(run, 4)
    with pytest.raises(InputError, match="makes no moves"):
        steer(Run(SQUARE, "value-iteration"), 0)


def test_steering_refuses_an_action_that_the_state_lacks(tmp_path):
    source = tmp_path / "mdp.csv"
    source.write_text("state,action,next_state,probability,reward\na,go,b,1,0\nb,stop,c,1,0\n")
    with pytest.raises(InputError, match="no action 'stop' in a"):
        steer(Run(gridstudio.load(source), "sarsa"), 1)
