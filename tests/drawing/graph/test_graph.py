import itertools

import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF

from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.nodes import Nodes
from gridstudio.drawing.style import LIGHT
from gridstudio.files.worlds.presets import load_preset


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("size", [(330, 210), (330, 235), (330, 260), (680, 480)])
def test_labels_hide_nothing_and_the_large_rewards_show(size):
    graph = StateGraph(load_preset("braised-pork"))
    nodes = Nodes(graph, QRectF(0, 0, *size), LIGHT, keep=False, valued=False)
    edges = nodes._all_edges
    labels = nodes.labels(edges)
    boxes = [label.box for label in labels]
    beside = [
        box for state, box in enumerate(nodes._names) if not box.contains(nodes.middle(state))
    ]
    points = [QPointF(*point) for edge in edges for point in edge.arrow.points]
    assert not any(box.contains(point) for box in boxes + beside for point in points)
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes + nodes._names, 2))
    said = " ".join(line for label in labels for line in label.lines)
    assert "+10" in said
    assert "−20" in said
    for state, name in enumerate(nodes._names):
        far = [QLineF(name.center(), nodes.middle(each)).length() for each in range(graph.states)]
        assert all(distance > 1.3 * far[state] for distance in far[:state] + far[state + 1 :])
