from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QSize

from gridstudio.gui.panes.arrangement import Needs, arrange

ROOM = QRect(5, 1, 930, 620)


def needs(rows, cols, panes=2):
    def cell_size(size):
        return max(min((size.width() - 30) // cols, (size.height() - 70) // rows), 0)

    return Needs(panes, cell_size, 60, QSize(200, 100), 140, 450)


def test_a_square_world_stands_side_by_side_over_the_dock():
    (left, right), dock, below, columns = arrange(ROOM, needs(15, 15))
    assert columns == 2
    assert below
    assert (left.top(), left.size()) == (right.top(), right.size())
    assert dock.width() == ROOM.width()


def test_a_wide_world_is_stacked_and_a_tall_one_has_the_dock_beside_it():
    upper, lower = arrange(ROOM, needs(4, 30)).panes
    assert upper.left() == lower.left()
    assert upper.width() == ROOM.width()
    tall = arrange(ROOM, needs(40, 6))
    assert not tall.dock_is_below
    assert all(pane.height() == ROOM.height() for pane in tall.panes)


def test_the_dock_takes_the_height_that_would_not_make_the_cells_larger():
    wanted = needs(9, 13)
    places = arrange(ROOM, wanted)
    assert places.dock.height() > wanted.dock_height
    assert wanted.cell_size(places.panes[0].size()) == (ROOM.width() // 2 - 3 - 30) // 13


@given(
    *(st.integers(1, 60), st.integers(1, 60), st.integers(1, 4)),
    *(st.integers(400, 2500), st.integers(320, 1400), st.none() | st.integers(40, 200)),
)
def test_nothing_overlaps_or_leaves_the_room(rows, cols, panes, width, height, dragged):
    room = QRect(5, 1, width, height)
    places = arrange(room, needs(rows, cols, panes), dragged)
    rects = [*places.panes, places.dock]
    assert len(places.panes) == panes
    assert all(room.contains(rect) and not rect.isEmpty() for rect in rects)
    assert not any(one.intersects(other) for one, other in combinations(rects, 2))
