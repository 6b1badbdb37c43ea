import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.core.errors import InputError
from gridstudio.files.worlds.presets import load_preset
from gridstudio.world.edits import MoveStates, Replace, apply_edit, graphs, tables
from gridstudio.world.edits.graphs import Outcome
from tests.drawing.graph.mdps import robot, student


def test_outcomes_drawn_one_by_one_keep_the_numbers_typed_for_them():
    shares = [1.0]
    for typed in (0.6, 0.1):
        shares = graphs.balanced([*shares, typed])
    assert shares == [0.3, 0.6, 0.1]
    assert graphs.balanced([0.3, 0.6, 0.1, 0.5]) == [0, 0.4, 0.1, 0.5]


def test_deleting_a_state_hands_its_chance_to_the_first_outcome():
    world = graphs.without_state(student(), student().state_names.index("Class 2"))
    three, pub = world.state_names.index("Class 3"), world.actions.index("Pub")
    assert graphs.outcomes_of(world, three, pub) == [Outcome(0, 0.6, 1), Outcome(three, 0.4, 1)]


def test_an_action_cannot_take_the_place_of_another():
    with pytest.raises(InputError, match="'high' already has the action 'wait'"):
        graphs.with_outcomes(robot(), 0, "wait", [Outcome(0, 1)], was=0)


def test_a_state_without_arrows_outlives_edits_of_the_table():
    world = graphs.with_state(robot(), "broken", None)
    assert "broken" in tables.without_rows(world, [2]).state_names
    assert "broken" in tables.with_name(world, 2, "next_state", "low").state_names


def test_a_state_keeps_its_place_through_a_new_name_and_an_older_world():
    world, older = robot(), robot()
    apply_edit(world, MoveStates({"high": (0.1, 0.2)}))
    undo = apply_edit(world, Replace(tables.renamed(world, "state", 0, "full")))
    assert world.positions == {"full": (0.1, 0.2)}
    apply_edit(world, undo)
    apply_edit(world, Replace(older))
    assert world.positions == {"high": (0.1, 0.2)}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.integers(0, 99)] * 3, st.floats(0, 1)), max_size=12))
def test_no_sequence_of_edits_leaves_a_table_that_cannot_run(steps):
    world = student()
    for kind, first, second, share in steps:
        state, other = first % len(world.state_names), second % len(world.state_names)
        action = second % len(world.actions)
        outcomes = [*graphs.outcomes_of(world, state, action), Outcome(other, share)]
        edit, *arguments = [
            (graphs.with_state, graphs.unused_state_name(world), None),
            (graphs.without_state, state),
            (graphs.made_terminal, state),
            (graphs.without_transitions, np.array([first % len(world.transitions)])),
            (graphs.with_outcomes, state, world.actions[action], outcomes),
            (graphs.with_outcomes, state, graphs.action_to_offer(world, state), outcomes[-1:]),
        ][kind % 6]
        before = world.copy()
        try:
            world, old = edit(world, *arguments), world
        except InputError:
            assert kind % 6 in (1, 2, 3)  # nothing would be left
            continue
        mdp = world.to_mdp()
        assert old == before
        assert mdp.states == len(world.state_names)


def test_a_state_without_rows_still_changes_the_numbering():
    world = load_preset("braised-pork")
    larger = graphs.with_state(world, "new", None)
    assert not world.numbers_like(larger)
    assert not larger.numbers_like(world)
