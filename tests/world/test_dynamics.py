"""The compiler against the rules as the manual words them, one step at a time."""

import math
from collections import defaultdict

import gymnasium
import numpy as np
import pytest

from gridstudio.files.worlds.presets import load_preset
from gridstudio.world.cells import Kind
from tests.strategies import random_world

COMPASS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1), "stay": (0, 0)}
WINDS = list(COMPASS.values())


def offset(name):
    return tuple(map(sum, zip(*(COMPASS[part] for part in name.split("-")), strict=True)))


class Reading:
    """Shares no code with the compiler. A state is a cell and the set of picked flowers."""

    def __init__(self, world):
        self.world, self.rules = world, world.rules
        self.cells = {place: world.cells[place] for place in np.ndindex(world.cells.shape)}
        self.kinds = {place: Kind(cell["kind"]) for place, cell in self.cells.items()}
        self.starts = self.find(Kind.START)
        self.flowers = self.find(Kind.FLOWER) if self.rules.flowers == "once" else []

    def find(self, kind):
        return [place for place in self.kinds if self.kinds[place] == kind]

    def clip(self, row, col):
        return min(max(row, 0), self.world.rows - 1), min(max(col, 0), self.world.cols - 1)

    def wall(self, row, col):
        return self.kinds[self.clip(row, col)] == Kind.WALL

    def is_exit(self, place):
        return self.kinds[place] in (Kind.GOAL, Kind.PIT) and not self.rules.endless

    def own_reward(self, place, picked):
        if place in picked:
            return None
        if not math.isnan(self.cells[place]["reward"]):
            return float(self.cells[place]["reward"])
        return getattr(self.rules, f"{self.kinds[place].name.lower()}_reward", None)

    def moves(self, chosen):
        if chosen == (0, 0):
            return [(chosen, 1)]
        others = [(chosen[1], -chosen[0]), (-chosen[1], chosen[0])]
        if self.rules.slip_to == "any":
            others = set(map(offset, self.world.action_names)) - {chosen, (0, 0)}
        slips = [(other, self.rules.slip / len(others)) for other in others]
        return [(chosen, 1 - self.rules.slip), *slips]

    def travel(self, here, move, strength):
        (row, col), (down, right) = here, move
        beside = down and right and (self.wall(row + down, col) or self.wall(row, col + right))
        blocked = beside or self.wall(row + down, col + right)
        if not blocked:
            row, col = row + down, col + right
        down, right = WINDS[self.cells[here]["wind_direction"]]
        for _ in range(strength):
            if not self.wall(row + down, col + right):
                row, col = row + down, col + right
        landing = self.clip(row, col)
        return landing, bool(blocked or landing == here != (row, col))

    def outcomes(self, here, picked, chosen):
        """As (chance, landing, bumped, the cell that pays, what is paid if it has no reward)."""
        rules, cell = self.rules, self.cells[here]
        if self.is_exit(here):
            yield 1, here, False, here, rules.step_reward
            return
        if self.kinds[here] == Kind.TELEPORT:
            target = int(cell["target_row"]), int(cell["target_col"])
            yield 1, here if self.wall(*target) else target, False, here, rules.step_reward
            return
        wind = int(cell["wind_strength"])
        strengths = [wind - 1, wind, wind + 1] if wind and rules.gusts else [wind]
        for move, chance in self.moves(chosen):
            for strength in strengths if chance else ():
                landing, bumped = self.travel(here, move, strength)
                payer = landing if landing != here or move == (0, 0) else None
                if rules.pay == "leaving" and self.kinds[landing] != Kind.CLIFF:
                    payer = here
                if payer and self.kinds[payer] == Kind.TELEPORT:
                    payer = None
                plain = rules.step_reward * (rules.diagonal_cost if all(move) else 1)
                if bumped:
                    plain = rules.step_reward if rules.bump_reward is None else rules.bump_reward
                yield chance / len(strengths), landing, bumped, payer, plain

    def step(self, here, picked, chosen):
        """The chance of each (next state, reward, ends, landing, bumped, fell, picks)."""
        chances = defaultdict(float)
        for chance, landing, bumped, payer, plain in self.outcomes(here, picked, chosen):
            own = self.own_reward(payer, picked) if payer else None
            fell = self.kinds[landing] == Kind.CLIFF
            after = [*self.starts, here][0] if fell else landing
            picks = bool(payer) and self.kinds[payer] == Kind.FLOWER and payer not in picked
            now = {*picked, payer}
            layer = sum(2**bit for bit, flower in enumerate(self.flowers) if flower in now)
            ends = self.is_exit(here if self.rules.pay == "leaving" else landing)
            state, reward = self.world.state_at(*after, layer), plain if own is None else own
            chances[state, reward, ends, landing, bumped, fell, picks] += chance
        return chances


@pytest.mark.parametrize("seed", range(120))
def test_every_step_follows_the_rules(seed):
    world = random_world(seed, max_side=4)
    mdp, reading = world.to_mdp(), Reading(world)
    assert mdp.states == world.cells.size * 2 ** len(reading.flowers)
    for state in range(mdp.states):
        (row, col), layer = world.space.coordinates(state), world.space.layer_of(state)
        here = row, col
        standable = reading.kinds[here] not in (Kind.WALL, Kind.CLIFF)
        terminal = reading.is_exit(here) and world.rules.pay == "arriving"
        assert (mdp.standable[state], mdp.terminal[state]) == (standable, terminal)
        may_start = here in reading.starts or (not reading.starts and mdp.playing[state])
        assert (state in mdp.starts) == (may_start and not layer)
        picked = [flower for bit, flower in enumerate(reading.flowers) if layer >> bit & 1]
        for action, name in enumerate(world.action_names if mdp.playing[state] else ()):
            expected, found = reading.step(here, picked, offset(name)), defaultdict(float)
            # Describing is slow, so one action a state is described.
            told = action == (state + seed) % mdp.actions
            stories = world.describe_outcomes(state, action) if told else None
            for place, index in enumerate(mdp.outcomes(state, action)):
                key = mdp.next_state[index], mdp.reward[index], mdp.ends[index]
                if told:
                    story = stories[place]
                    key += story.landing, story.bumped, story.fell, story.picked
                found[key] += mdp.probability[index]
            wanted = defaultdict(float)
            for key, chance in expected.items():
                wanted[key if told else key[:3]] += chance
            assert found.keys() == wanted.keys(), (here, picked, name)
            assert all(math.isclose(found[key], wanted[key]) for key in wanted)


@pytest.mark.parametrize(
    ("preset", "name", "options", "actions"),
    [
        ("frozen-lake-4x4", "FrozenLake-v1", {"map_name": "4x4"}, "left down right up"),
        ("frozen-lake-8x8", "FrozenLake-v1", {"map_name": "8x8"}, "left down right up"),
        ("cliff-walking", "CliffWalking-v1", {}, "up right down left"),
    ],
)
def test_presets_move_and_pay_as_gymnasium_does(preset, name, options, actions):
    world, theirs = load_preset(preset), gymnasium.make(name, **options).unwrapped.P
    mdp = world.to_mdp()
    assert mdp.states == len(theirs)
    for state in np.flatnonzero(mdp.playing):
        for their_action, action in enumerate(actions.split()):
            gaps = defaultdict(float)
            for chance, *key in theirs[state][their_action]:
                gaps[tuple(key)] += chance
            for index in mdp.outcomes(state, world.action_names.index(action)):
                key = mdp.next_state[index], mdp.reward[index], mdp.ends[index]
                gaps[key] -= mdp.probability[index]
            assert max(map(abs, gaps.values())) < 1e-12
