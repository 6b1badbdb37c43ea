import numpy as np
import pytest

from gridstudio import InputError, load, save_world, solve

ROWS = ["S.#", "..G"]


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        tuple(ROWS),
        [f"{row}\r\n" for row in ROWS],
        "\n    S.#\n    ..G\n    ",
        [list(row) for row in ROWS],
        np.array(ROWS),
        np.array([list(row) for row in ROWS]),
        np.asarray(ROWS, "c"),
    ],
)
def test_a_map_in_any_form(source):
    world = load(source, gamma=0.9)
    assert world == load(ROWS, gamma=0.9)
    assert (world.rows, world.cols, world.gamma) == (2, 3, 0.9)
    assert solve(world).shortest_path == 3


@pytest.mark.parametrize("kind", [int, float, bool, list])
def test_an_array_of_walls(kind):
    walls = [[0, 1, 0], [0, 0, 0]]
    world = load(walls if kind is list else np.array(walls, kind), start=(0, 0), goal=(0, 2))
    assert solve(world).shortest_path == 4


def test_one_row_is_a_corridor():
    assert solve(load(["S..G"])).shortest_path == 3


def test_a_frame_of_transitions():
    columns = {"state": ["a"], "action": ["go"], "next_state": ["b"], "probability": 1, "reward": 2}
    assert solve(load(pytest.importorskip("pandas").DataFrame(columns))).start_value == 2


def test_a_world_is_copied_and_changed():
    cliff, gambler = load("cliff-walking"), load("gambler")
    assert load(cliff, slip=0.1, start=(0, 0)) == load("cliff-walking", slip=0.1, start=(0, 0))
    assert load(gambler, heads=0.5, gamma=0.9) == load("gambler", heads=0.5, gamma=0.9)
    assert (cliff, gambler) == (load("cliff-walking"), load("gambler"))


@pytest.mark.parametrize(
    "source", [[], [""], [[]], None, 3, {"a": 1}, np.zeros((2, 2, 2, 2)), [None], [object()]]
)
def test_what_is_no_world_is_refused(source):
    with pytest.raises(InputError):
        load(source)


def test_a_saved_world_opens_and_replaces_no_other(tmp_path):
    world = load(ROWS, gamma=0.9)
    for _ in range(2):
        save_world(world, tmp_path / "a.toml")
    assert load(tmp_path / "a.toml") == world
    with pytest.raises(InputError, match="already exists"):
        save_world("gambler", tmp_path / "a.toml")
    save_world("gambler", tmp_path / "a.toml", overwrite=True)
    save_world("gambler", tmp_path / "a.csv")
    for name in ("a.toml", "a.csv"):
        assert solve(tmp_path / name).values[50] == pytest.approx(0.4)
