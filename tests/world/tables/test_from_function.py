import enum
import itertools
import pickle
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio import InputError, from_arrays, from_function, load, solve
from gridstudio.core.errors import LimitError
from gridstudio.files.worlds.world_file import dumps, loads


def bet(capital, stake):
    if stake <= min(capital, 100 - capital):
        yield 0.4, capital + stake, capital + stake == 100, capital + stake == 100
        yield 0.6, capital - stake, 0, capital == stake


class Light(enum.Enum):
    RED = "r"
    GREEN = "g"


class Place(NamedTuple):
    row: int
    light: Light


@dataclass(frozen=True)
class Stock:
    apples: int
    open: bool


def axes_of(world):
    return {axis.name: axis.values for axis in world.coordinates.axes}


def test_the_gambler_is_the_preset():
    world, preset = from_function(bet, 50, range(1, 51)), load("gambler")
    assert (world.name, world.state_names, world.starts) == ("bet", preset.state_names, (50,))
    assert solve(world).q == pytest.approx(solve(preset).q, nan_ok=True)
    assert world.coordinates.action_axis.values == tuple(range(1, 51))
    assert loads(dumps(world)) == pickle.loads(pickle.dumps(world)) == world


def test_fields_are_coordinates_and_other_states_have_none():
    def step(place, action):
        light = Light.RED if place.light is Light.GREEN else Light.GREEN
        return [(1, "out" if place.row == 0 else Place(place.row - 1, light), -1, place.row == 0)]

    world = from_function(step, Place(2, Light.GREEN), ["go"])
    assert axes_of(world) == {"row": (0, 1, 2), "light": ("RED", "GREEN")}
    assert world.state_names == ("(0,GREEN)", "(1,RED)", "(2,GREEN)", "out")
    assert world.coordinates.values_of(3) is None
    assert solve(world).start_value == -3


def test_a_dataclass_with_actions_by_state_and_weighted_starts():
    def eat(stock, count):
        return [(1, Stock(stock.apples - count, False), count**2, False)]

    starts = {Stock(2, True): 3, Stock(1, True): 1}
    world = from_function(eat, starts, lambda stock: range(1, stock.apples + 1))
    assert axes_of(world) == {"apples": (0, 1, 2), "open": ("False", "True")}
    assert solve(world).start_value == pytest.approx(0.75 * 4 + 0.25 * 1)


def test_states_that_read_alike_stay_apart():
    chain = [1, "1", "end", None, frozenset("ba"), "", (1,), ("a,b", "c"), ("a", "b,c"), "1 #2"]
    onward = dict(itertools.pairwise(chain))
    world = from_function(lambda s, a: [(1, onward[s], 1, False)] if s in onward else None, 1, 1)
    assert len(set(world.state_names)) == len(chain)
    assert "{a,b}" in world.state_names
    assert solve(loads(dumps(world))).start_value == len(chain) - 1


def test_outcomes_are_merged_only_if_they_are_alike():
    outcomes = [(0.25, "b", 1, True)] * 2 + [(0.25, "b", 3, True), (0.25, "b", 3, True, 0.5)]
    world = from_function(lambda s, a: [*outcomes, (0, "never", 0, False)], "a", 1)
    assert world.state_names == ("a", "b")
    rows = world.transitions[["probability", "reward", "reward_sd"]].tolist()
    assert rows == [(0.5, 1, 0), (0.25, 3, 0), (0.25, 3, 0.5)]


def test_an_episode_may_end_in_a_state_that_goes_on():
    world = from_function(lambda s, a: [(0.5, 0, 1, True), (0.5, 0, 1, False)], 0, 1)
    assert solve(world).start_value == pytest.approx(2)


@pytest.mark.parametrize(
    ("outcomes", "message"),
    [
        (lambda s, a: [(1, s + 1, 1 / (3 - s), False)], "state 3, with action 'x': ZeroDivision"),
        (lambda s, a: (1, 1, 0, True), "Give a list of outcomes"),
        (lambda s, a: [(1, 1, 0)], r"One is \(1, 1, 0\)"),
        (lambda s, a: [(1, [1], 0, True)], "not hashable"),
        (lambda s, a: [(0.5, 1, 0, True)], "sum to 0.5"),
        (lambda s, a: [(0.7, 1, 0, True)] * 2, "come to 1.4"),
        (lambda s, a: [(-1, 1, 0, True)], "0 or more"),
        (lambda s, a: [(np.nan, 1, 0, True)], "0 or more"),
        (lambda s, a: [(1, 1, np.inf, True)], "the reward must be"),
        (lambda s, a: [], "no outcome"),
        (lambda s: [], "TypeError"),
        (lambda s, a: ((0.5**n, 1, 0, True) for n in itertools.count(1)), "more than 1,000 outc"),
    ],
)
def test_a_fault_is_named(outcomes, message):
    with pytest.raises(InputError, match=message):
        from_function(outcomes, 0, ["x"], max_states=1000)


def test_states_that_never_end_are_refused_at_the_limit():
    asked = []

    def onward(state, action):
        asked.append(state)
        return [(1, state + 1, 0, False)]

    with pytest.raises(LimitError, match="more than 2,000 states, such as 2000"):
        from_function(onward, 0, 1, max_states=2000)
    assert len(asked) == 2000


@pytest.mark.parametrize(
    ("start", "grow"),
    [
        ("", lambda s: s + "abc"),
        ((), lambda s: (s, 0)),
        (1, lambda s: 9 * s),
        ("a", lambda s: s + s),
    ],
)
def test_states_that_grow_are_refused_before_they_fill_the_memory(start, grow):
    with pytest.raises(LimitError, match="keep growing"):
        from_function(lambda s, a: [(1, grow(s), 0, False)], start, 1)


def test_a_large_world_is_packed(monkeypatch):
    monkeypatch.setattr("gridstudio.files.worlds.table_section._MOST_NAMES", 100)

    def drift(at, way):
        return [(1, ((at[0] + way) % 60, (at[1] + 1 - way) % 50), at[0], False, way)]

    world = from_function(drift, (0, 0), 2, gamma=0.5)
    assert len(text := dumps(world)) < 30 * 3000
    assert text.startswith("format = 2")
    assert loads(text) == world


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.integers(1, 6), st.integers(1, 3))
def test_a_function_and_arrays_agree_with_value_iteration(seed, states, actions):
    rng = np.random.default_rng(seed)
    chances = rng.random((actions, states, states)) * (rng.random((actions, states, states)) < 0.5)
    chances[:, np.arange(states), rng.integers(states, size=states)] += 0.1
    chances /= chances.sum(axis=2, keepdims=True)
    rewards, values = rng.normal(size=chances.shape), np.zeros(states)
    for _ in range(150):
        values = (chances * (rewards + 0.8 * values)).sum(axis=2).max(axis=0)

    def outcomes(s, a):
        return [(chances[a, s, n], n, rewards[a, s, n], False) for n in range(states)]

    explored = from_function(outcomes, list(range(states)), actions, 0.8)
    for world in (explored, from_arrays(chances, rewards, 0.8)):
        assert solve(world).values == pytest.approx(values, abs=1e-6)
