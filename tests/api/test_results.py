"""What results offer to a notebook: visits, episodes, a rollout, frames and pictures."""

import io
import sys

import gymnasium
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import gridstudio
from gridstudio import InputError
from gridstudio.api.pictures import save_animation
from gridstudio.api.user_result import UserResult


@pytest.fixture(scope="module")
def run():
    return gridstudio.train("cliff-walking", "q-learning", episodes=500, alpha=0.5)


def test_visits_and_lengths_add_up_to_the_steps(run):
    assert run.visits.shape == (4, 12)
    assert run.visits.sum() == run.lengths.sum() == run.steps
    assert len(run.lengths) == 500
    assert run.lengths.min() == 13
    assert run.visits[3, 0] >= 500
    assert not run.visits[3, 1:].any()
    garden = gridstudio.train("garden", "q-learning", steps=3000)
    assert garden.visits.sum() == 3000
    assert not gridstudio.solve("cliff-walking").visits.any()


def test_readings_follow_a_run_that_goes_on():
    run = gridstudio.train("cliff-walking", "q-learning", episodes=2, alpha=0.5)
    assert (len(run.lengths), run.policy_optimal) == (2, False)
    run.advance(episodes=498)
    assert (len(run.lengths), run.policy_optimal) == (500, True)


def test_a_rollout_walks_the_cliffs_edge(run):
    episode = run.rollout()
    assert episode.places == [(3, 0), *((2, col) for col in range(12)), (3, 11)]
    assert (len(episode), episode.total, episode.terminated) == (13, -13, True)
    assert episode.to_frame().iloc[0].tolist() == [3, 0, "up", -1, 2, 0]
    short = run.rollout(max_steps=4)
    assert (len(short), short.terminated) == (4, False)


def test_rollouts_reach_the_lakes_goal_as_often_as_the_solver_says():
    best = gridstudio.solve(gridstudio.load("frozen-lake-4x4", gamma=1))
    totals = [best.rollout(seed).total for seed in range(300)]
    assert np.mean(totals) == pytest.approx(14 / 17, abs=0.07)
    assert best.rollout(7).states.tolist() == best.rollout(7).states.tolist()


def test_frames_have_a_row_for_each_state_or_episode(run, monkeypatch):
    states = run.to_frame().set_index(["row", "col"])
    assert len(states) == 38
    assert states.loc[3, 0][["value", "action"]].tolist() == [run.start_value, "up"]
    assert states["visits"].sum() == run.steps
    assert states.loc[2, 11]["q_down"] == -1
    assert run.to_frame("episodes")["return"].tolist() == run.returns.tolist()
    bare = gridstudio.solve(gridstudio.load("cliff-walking").to_mdp())
    assert bare.to_frame().columns[0] == "state"
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(InputError, match="pip install pandas"):
        run.to_frame()


def test_a_picture_needs_no_path(run, tmp_path, qapp):
    run.picture(tmp_path / "q.png", "q")
    png, size = run.picture(pane="q")._repr_png_()
    assert png == (tmp_path / "q.png").read_bytes()
    assert size["width"] < Image.open(io.BytesIO(png)).width
    ax = Figure().subplots()
    assert run.picture(ax=ax, pane="q") is None
    assert np.array_equal(ax.images[0].get_array(), np.asarray(Image.open(io.BytesIO(png))))


def test_an_animation_takes_a_result(tmp_path, qapp):
    save_animation(gridstudio.train("cliff-walking", "sarsa", 3), tmp_path / "a.gif", frames=3)
    assert Image.open(tmp_path / "a.gif").n_frames == 3


def test_import_notes_reach_the_warnings(tmp_path):
    (tmp_path / "maze.csv").write_text("0,0,1\n1,0,0\n")
    world = gridstudio.load(tmp_path / "maze.csv", start=(0, 0), goal=(1, 2))
    for result in (gridstudio.solve(world), gridstudio.train(world, "sarsa", steps=5)):
        assert "0 was read as floor and 1 as wall." in result.warnings


def test_an_environment_is_a_world():
    result = gridstudio.solve(gymnasium.make("CliffWalking-v1"))
    assert result.start_value == -13
    assert "gamma is 1" in result.warnings[0]
    ours = gridstudio.solve(gridstudio.make_env(gridstudio.load("cliff-walking", gamma=0.5)))
    assert ours.values.shape == (4, 12)
    assert ours.start_value == pytest.approx(-2 * (1 - 0.5**13))


def test_a_users_table_reads_as_a_run(run, tmp_path, qapp):
    episodes = {"returns": run.returns, "lengths": run.lengths, "visits": run.run.agent.visits}
    own = UserResult(run.compiled, np.nan_to_num(run.tables.q), **episodes)
    assert (own.steps, own.episodes, own.greedy_return) == (run.steps, 500, -13)
    assert own.to_frame().equals(run.to_frame())
    assert own.picture().png.startswith(b"\x89PNG")
    own.export(tmp_path / "own")
    run.export(tmp_path / "run")
    assert (tmp_path / "own/q.csv").read_bytes() == (tmp_path / "run/q.csv").read_bytes()
    with pytest.raises(InputError, match="overwrite"):
        own.export(tmp_path / "run")
    own.export(tmp_path / "run", overwrite=True)
    assert not (tmp_path / "run/run.toml").exists()
