"""Keys, doors and one-way cells: against an MDP written out by hand, in a run, and in notes."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridstudio
from gridstudio.core.errors import LimitError
from gridstudio.files.worlds.presets import load_preset
from gridstudio.mdp.exact import solve
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.events import EditWorld
from gridstudio.runs.run import Run
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.edits import apply_edit
from gridstudio.world.edits.inks import kind_ink
from gridstudio.world.grid import GridWorld, Scheduled
from gridstudio.world.notes import find_notes
from gridstudio.world.notes.repairs import painting
from tests.algorithms.samples import follow, table

MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
KEYS, DOORS = "ybrg", "YBRN"


def painted(*rows, **rules):
    """A world in which y, b, r and g are keys, and Y, B, R and N their doors."""
    plain = str.maketrans(KEYS + DOORS, "KKKKDDDD")
    world = GridWorld.from_rows(*(row.translate(plain) for row in rows), **rules)
    for place, symbol in np.ndenumerate([list(row) for row in rows]):
        if symbol in KEYS + DOORS:
            world.cells["variant"][place] = (KEYS + DOORS).index(symbol) % 4
    return world


def by_hand(rows, slip):
    """Every transition that a walker can come to. A state is (row, col, the keys in its pocket)."""

    def step(row, col, pocket, move):
        down, right = MOVES[move]
        against = {"up": "v", "right": "<", "down": "^", "left": ">"}[move]
        inside = 0 <= row + down < len(rows) and 0 <= col + right < len(rows[0])
        there = rows[row + down][col + right] if inside else "#"
        locked = there in DOORS and KEYS[DOORS.index(there)] not in pocket
        if locked or there in ("#", against) or rows[row][col] == against:
            return (row, col, pocket), -1
        pocket = "".join(sorted({*pocket, there})) if there in KEYS else pocket
        if there == "C":
            return (0, 0, pocket), -100
        return (row + down, col + right, pocket), 10 if there == "G" else -1

    states, transitions = [(0, 0, "")], []
    for state in states:
        for move in MOVES if rows[state[0]][state[1]] != "G" else ():
            sideways = ("left", "right") if move in ("up", "down") else ("up", "down")
            for taken, chance in [(move, 1 - slip), *((each, slip / 2) for each in sideways)]:
                onward, reward = step(*state, taken)
                if chance:
                    transitions.append((state, move, onward, chance, reward))
                    states += [onward] * (onward not in states)
    return states, transitions


@given(
    st.lists(st.text("......#CG^>v<ybrYBRN", min_size=4, max_size=4), min_size=1, max_size=4),
    st.sampled_from([0, 0.25]),
)
def test_a_world_with_keys_is_its_mdp_written_out_by_hand(rows, slip):
    rows = ["S" + rows[0][1:], *rows[1:]]
    world = painted(*rows, slip=slip, gamma=0.9)
    mdp, (states, transitions) = world.to_mdp(), by_hand(rows, slip)
    colours = [key for key in KEYS if key in "".join(rows)]

    def number(row, col, pocket):
        return world.state_at(row, col, sum(2 ** colours.index(key) for key in pocket))

    theirs = [(number(*s), a, number(*s2), p, r) for s, a, s2, p, r in transitions]
    ours = [
        (state, move, mdp.next_state[at], mdp.probability[at], mdp.reward[at])
        for state in (number(*each) for each in states)
        for action, move in enumerate(MOVES if mdp.playing[state] else ())
        for at in mdp.outcomes(state, action)
    ]
    assert sorted(ours) == sorted(theirs)
    written = table(*((str(s), a, str(s2), p, r) for s, a, s2, p, r in transitions))
    assert solve(mdp).values[0] == pytest.approx(solve(written.to_mdp()).values[0], abs=1e-6)


def test_the_preset_takes_five_steps_to_its_key_and_twelve_more_to_its_goal():
    solved = gridstudio.solve("key-and-door")
    assert solved.start_value == pytest.approx(-(1 - 0.95**16) / 0.05 + 20 * 0.95**16)
    places = solved.rollout().places
    assert (places[5], len(places) - 1) == ((4, 1), 17)


def test_q_learning_finds_the_key_with_the_presets_own_settings():
    learned = gridstudio.train(
        "key-and-door", episodes=500, **load_preset("key-and-door").suggested
    )
    assert len(learned.rollout()) == 17


def test_keys_of_one_colour_are_one_bit_and_pay_once():
    world = painted("SyyYG")
    world.cells["reward"][0, 1:3] = 3
    assert world.to_mdp().states == 10
    assert gridstudio.solve(world).start_value == 3 - 1 - 1 + 10


def test_keys_stay_in_the_state_when_flowers_regrow():
    assert painted("S*yYG", flowers="regrow").to_mdp().states == 10


def test_too_many_colours_are_refused_with_a_fix():
    world = GridWorld(blank_cells(1024, 1025))
    world.cells[0, :4] = painted("ybYB").cells
    with pytest.raises(LimitError, match="room for 1"):
        world.to_mdp()
    (note,) = find_notes(world)
    apply_edit(world, note.fix.edit)
    assert world.kinds[0, :4].tolist() == [Kind.KEY, Kind.FLOOR, Kind.DOOR, Kind.FLOOR]


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("r", "The blue door at (0,1) is locked: it has no such key."),
        ("d", "It picked up the blue key."),
        ("dur", "Its key opened the blue door."),
        ("dr", "It cannot go against the arrow at (1,1)."),
        ("u", "It bumped into a wall or the edge."),
    ],
)
def test_the_step_is_told_in_words(moves, told):
    run = follow(Run(painted("SBG", "b<."), "q-learning"), moves)
    assert explain(run).story[1:] == [told]


def test_layers_and_cells_are_named_by_what_they_hold():
    world = painted("Sg*y", "Bv.G")
    assert [world.space.layer_label(layer) for layer in (0, 4, 7)] == [
        "With no key · No flower picked",
        "With the green key · No flower picked",
        "With the yellow + green keys · Flower at (0,2) picked",
    ]
    assert world.describe_place(4) == "(1,0) blue door"
    assert world.describe_place(5) == "(1,1) one-way, going down"


def test_what_was_learned_with_a_key_follows_it_when_another_colour_is_added():
    world = painted("Sb.BG")
    run = follow(Run(world, "q-learning"), "rrrr")
    learned = run.learner.q[world.state_at(0, 3, 1)].copy()
    run.change(EditWorld((painting(world, np.array([2]), kind_ink(Kind.KEY)),)))
    assert learned.any()
    assert np.array_equal(run.learner.q[world.state_at(0, 3, 2)], learned)
    assert not run.learner.q[world.state_at(0, 2, 1)].any()


def test_a_door_that_is_scheduled_onto_the_agent_cuts_the_episode_short():
    world = painted("S.G", "y..")
    door = painting(world, np.array([1]), kind_ink(Kind.DOOR))
    run = follow(Run(replace(world, schedule=(Scheduled(1, door),)), "q-learning"), "r")
    run.advance(1)
    assert (run.learner.cut_episodes, run.learner.state) == (1, 0)


def test_starts_are_drawn_by_their_weights():
    world = painted("SGS", moves="two")
    world.cells["variant"][0, 2] = 2
    run = Run(world, "q-learning", {"step_cap": 1})
    run.advance(20_000)
    assert run.learner.visits[2].sum() / 20_000 == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize(
    ("rows", "note_id", "text", "title"),
    [
        (["S.BG"], "door-without-key", "no blue key", "Put its key at (0,1)"),
        (["SBG"], "door-without-key", "no blue key", "Remove the door"),
        (["S..YBG"], "door-without-key", "no yellow key", "Let every door be opened"),
        (["S.RrG"], "key-behind-door", "red key lies behind its own door", "Move the key to (0,1)"),
        (["bYS.ByG"], "key-behind-door", "whose key is locked away", "Move the key to (0,3)"),
        (["G.S>.."], "one-way-trap", "cannot end: (0,3), (0,4), (0,5)", "Make it two-way"),
        (["S<G"], "goal-cut-off", "cannot be reached", "Clear a way"),
        (["Sy#YG"], "goal-cut-off", "cannot be reached", "Open 1 wall"),
    ],
)
def test_a_note_says_what_is_wrong_and_its_fix_leaves_nothing_to_say(rows, note_id, text, title):
    world = painted(*rows)
    note = find_notes(world)[0]
    assert (note.id, note.fix.title) == (note_id, title)
    assert text in note.text
    apply_edit(world, note.fix.edit)
    assert find_notes(world) == []


@pytest.mark.parametrize("rows", [["GBS.yY.b"], ["S>>G"], ["yS.YG"], ["S>v", "G<<"]])
def test_a_sound_world_has_no_note_though_no_agent_could_leave_a_room_without_its_key(rows):
    assert find_notes(painted(*rows)) == []
