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
    """Shares no code with the compiler. A state is a cell, the picked flowers and the held keys."""

    def __init__(self, world):
        self.world, self.rules = world, world.rules
        self.cells = {place: world.cells[place] for place in np.ndindex(world.cells.shape)}
        self.kinds = {place: Kind(cell["kind"]) for place, cell in self.cells.items()}
        self.starts = self.find(Kind.START)
        self.flowers = self.find(Kind.FLOWER) if self.rules.flowers == "once" else []
        self.variants = {place: int(cell["variant"]) for place, cell in self.cells.items()}
        self.colours = sorted({self.variants[place] for place in self.find(Kind.KEY)})
        self.held = set()

    def find(self, kind):
        return [place for place in self.kinds if self.kinds[place] == kind]

    def clip(self, row, col):
        return min(max(row, 0), self.world.rows - 1), min(max(col, 0), self.world.cols - 1)

    def wall(self, row, col):
        place = self.clip(row, col)
        locked = self.kinds[place] == Kind.DOOR and self.variants[place] not in self.held
        return locked or self.kinds[place] == Kind.WALL

    def against(self, row, col, move):
        place = self.clip(row, col)
        if self.kinds[place] != Kind.ONE_WAY:
            return False
        return {0: move[0] > 0, 1: move[1] < 0, 2: move[0] < 0, 3: move[1] > 0}[
            self.variants[place]
        ]

    def bars(self, row, col, move):
        return self.wall(row, col) or self.against(row, col, move)

    def noise(self, payer):
        own = self.cells[payer]["reward_sd"] if payer else math.nan
        return self.rules.reward_sd if math.isnan(own) else own

    def is_exit(self, place):
        return self.kinds[place] in (Kind.GOAL, Kind.PIT) and not self.rules.endless

    def own_reward(self, place):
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
        passed = [(row + down, col), (row, col + right)] if down and right else []
        blocked = any(self.bars(*place, move) for place in [*passed, (row + down, col + right)])
        blocked = blocked or self.against(row, col, move)
        if not blocked:
            row, col = row + down, col + right
        down, right = wind = WINDS[self.cells[here]["wind_direction"]]
        for _ in range(strength):
            if not self.bars(row + down, col + right, wind) and not self.against(row, col, wind):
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
        """The chance of each (next state, reward, noise, ends), with what is told of it."""
        chances = defaultdict(float)
        for chance, landing, bumped, payer, plain in self.outcomes(here, picked, chosen):
            is_new_key = self.kinds[landing] == Kind.KEY and self.variants[landing] not in self.held
            key = self.variants[landing] if is_new_key else None
            if is_new_key and self.own_reward(landing) is not None:
                payer = landing
            elif payer and self.kinds[payer] == Kind.KEY and not (is_new_key and payer == landing):
                payer = None
            payer = None if payer in picked else payer
            own = self.own_reward(payer) if payer else None
            fell = self.kinds[landing] == Kind.CLIFF
            after = [*self.starts, here][0] if fell else landing
            picks = bool(payer) and self.kinds[payer] == Kind.FLOWER
            now, things = {*picked, payer, *self.held, key}, self.flowers + self.colours
            layer = sum(2**bit for bit, thing in enumerate(things) if thing in now)
            ends = self.is_exit(here if self.rules.pay == "leaving" else landing)
            state, reward = self.world.state_at(*after, layer), plain if own is None else own
            noise = self.noise(payer)
            chances[state, reward, noise, ends, landing, bumped, fell, picks, key] += chance
        return chances


@pytest.mark.parametrize("seed", range(200))
def test_every_step_follows_the_rules(seed):
    world = random_world(seed, max_side=4)
    mdp, reading = world.to_mdp(), Reading(world)
    assert mdp.states == world.cells.size * 2 ** len(reading.flowers + reading.colours)
    weights = [reading.variants[start] + 1 for start in reading.starts] or [1] * len(mdp.starts)
    chances = mdp.start_probabilities if len(set(weights)) > 1 else None
    assert (chances is None) == (mdp.start_probabilities is None)
    assert chances is None or chances.tolist() == [weight / sum(weights) for weight in weights]
    for state in range(mdp.states):
        (row, col), layer = world.space.coordinates(state), world.space.layer_of(state)
        here = row, col
        keys = layer >> len(reading.flowers)
        reading.held = {colour for bit, colour in enumerate(reading.colours) if keys >> bit & 1}
        standable = not reading.wall(*here) and reading.kinds[here] != Kind.CLIFF
        terminal = reading.is_exit(here) and world.rules.pay == "arriving"
        assert (mdp.standable[state], mdp.terminal[state]) == (standable, terminal)
        free = mdp.playing[state] and reading.kinds[here] != Kind.KEY
        may_start = here in reading.starts or (not reading.starts and free)
        assert (state in mdp.starts) == (may_start and not layer)
        if not mdp.playing[state]:
            idle = [index for action in range(mdp.actions) for index in mdp.outcomes(state, action)]
            found = [(mdp.next_state[i], mdp.reward[i], mdp.noise_of(i), mdp.ends[i]) for i in idle]
            assert found == [(state, 0, 0, True)] * mdp.actions
        picked = [flower for bit, flower in enumerate(reading.flowers) if layer >> bit & 1]
        for action, name in enumerate(world.action_names if mdp.playing[state] else ()):
            expected, found = reading.step(here, picked, offset(name)), defaultdict(float)
            # Describing is slow, so one action a state is described.
            told = action == (state + seed) % mdp.actions
            stories = world.describe_outcomes(state, action) if told else None
            for place, index in enumerate(mdp.outcomes(state, action)):
                key = mdp.next_state[index], mdp.reward[index], mdp.noise_of(index), mdp.ends[index]
                if told:
                    story = stories[place]
                    key += story.landing, story.bumped, story.fell, story.picked, story.key
                found[key] += mdp.probability[index]
            wanted = defaultdict(float)
            for key, chance in expected.items():
                wanted[key if told else key[:4]] += chance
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
