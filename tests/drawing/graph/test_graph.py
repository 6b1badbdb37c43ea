import itertools

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from gridstudio.drawing.graph.diagram import Diagram, Part
from gridstudio.drawing.graph.labels import outcome_text, probability_text
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.routing import along
from gridstudio.drawing.graph.state_colours import greedy_actions
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import LIGHT
from tests.drawing.graph.mdps import CROWDED, SMALL, chain, random_mdp, robot, table
from tests.drawing.samples import picture, solved

pytestmark = pytest.mark.usefixtures("qapp")
USUAL = (418, 400)


def diagram_of(world, size=USUAL, valued=True):
    return Diagram(StateGraph(world), QRectF(0, 0, *size), LIGHT, valued)


@pytest.mark.parametrize("size", [USUAL, (330, 210), (900, 560)])
@pytest.mark.parametrize("name", [*SMALL, "dense", "thirty"])
def test_no_label_lies_over_another_or_a_node_or_the_edge(name, size):
    diagram = diagram_of((SMALL | CROWDED)[name](), size)
    dots = np.array([node.at for node in diagram.wiring().nodes])
    for focus in (None, 0, 1):
        boxes = [label.box for label in diagram.wiring(focus).labels + diagram.names]
        assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
        for box in boxes:
            assert diagram.bounds.contains(box)
            x, y = diagram.middles.real, diagram.middles.imag
            nearest = x.clip(box.left(), box.right()) + 1j * y.clip(box.top(), box.bottom())
            assert np.abs(nearest - diagram.middles).min() >= diagram.radius
            assert focus is not None or not any(box.contains(at.real, at.imag) for at in dots)


@pytest.mark.parametrize("name", SMALL)
def test_a_textbook_mdp_is_told_whole_in_the_usual_pane(name):
    world = SMALL[name]()
    diagram = diagram_of(world)
    nodes, labels, _, complete = diagram.wiring()
    said = {(label.node.state, label.node.action, label.row): label.lines for label in labels}
    assert complete
    assert len(diagram.inner_names or diagram.names) == len(world.state_names)
    for row, (state, action, _, probability, reward, _) in enumerate(world.transitions.tolist()):
        name = "".join(said[state, action, None]).replace(" ", "")
        assert name == world.actions[action].replace(" ", "")
        text = " ".join(said.get((state, action, row), ())).replace("−", "-")
        numbers = [float(number) for number in text.split(",") if number]
        wanted = [probability] if probability < 1 else []
        assert numbers in ([*wanted, reward], None if reward else wanted)
    for node in nodes:
        for row, curve in node.arrows:
            target = diagram.middles[world.transitions["next_state"][row]]
            assert curve[0] == pytest.approx(node.at)
            assert abs(curve[3] - target) == pytest.approx(diagram.radius)
            # No arrow passes behind a state.
            assert np.abs(along(curve, 30)[:, None] - diagram.middles).min() > diagram.radius - 2


def test_pointing_at_a_state_of_a_dense_mdp_labels_its_moves():
    diagram = diagram_of(CROWDED["dense"]())
    assert not diagram.wiring().complete
    assert all(diagram.wiring(state).complete for state in range(6))


def test_every_part_is_found_where_it_is_drawn():
    diagram = diagram_of(robot())
    for node in diagram.wiring().nodes:
        assert diagram.part_at(diagram.middles[node.state]) == Part(node.state)
        assert diagram.part_at(node.at) == Part(node.state, node.action)
        for row, curve in node.arrows:
            assert diagram.part_at(along(curve, 3)[1]) == Part(node.state, node.action, row)
    assert diagram.part_at(3 + 3j) is None


def test_a_short_chain_is_a_row_in_order():
    world = chain(7)
    middles = diagram_of(world).middles
    assert np.ptp(middles.imag) == 0
    assert "".join(world.state_names[state] for state in middles.real.argsort()) == "0123456"


def test_a_rare_outcome_never_reads_as_impossible_or_certain():
    assert [probability_text(p) for p in (0.5, 1 / 3, 0.004, 0.999)] == [
        *("0.5", "0.33", "0.004", "0.999")
    ]
    assert outcome_text(robot().transitions[4], zeros=True) == "0.4, −3"


def test_no_action_is_marked_greedy_where_all_tie():
    world = table([("a", "x", "b", 1, 1), ("a", "y", "b", 1, 1), ("b", "x", "c", 1, 0)])
    marked = greedy_actions(StateGraph(world), solved(world))
    assert marked.tolist() == [[False, False], [True, False], [False, False]]


@pytest.mark.parametrize("size", [(20, 20), (140, 100), (430, 425)])
def test_odd_worlds_are_drawn_at_any_size(size):
    piled = robot()
    piled.positions = {"high": (0.5, 0.5), "low": (0.5, 0.5)}
    worlds = [
        piled,
        table([("only", "stay", "only", 1, 0)]),
        table([("a", "x", "a", 0.5, 1), ("a", "x", "a", 0.5, 2), ("b", "x", "c", 1, 0)]),
        table([("a", "x", "b", 0.5, 1), ("a", "x", "b", 0.5, 2, "ends")]),
        table([("🙂" * 300, "<b>\n</b>" * 40, " ", 1, 1e9)]),
        table([("a", action, "b", 1, action) for action in range(100)]),
        CROWDED["forty"](),
        random_mdp(3000, 2, 2),
    ]
    for world in worlds:
        image = picture(PaneKind.WORLD_VALUES, world, solved(world), size)
        assert (image.width(), image.height()) == size
