from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from gridstudio.drawing.display import Display, QView
from gridstudio.drawing.export.thumbnail import world_image
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.icons import cell_icon
from gridstudio.drawing.grid.sheet import argb, blank_image, pixels_of
from gridstudio.drawing.pane import paint_pane, picture_of, subject_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import DARK, LIGHT
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.snapshot import Region, Route, Tables
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import MOVE_SETS
from tests.drawing.samples import maze, noise, picture, snapshot_of, table_world
from tests.strategies import worlds

pytestmark = pytest.mark.usefixtures("qapp")
BY_VALUE = Display(q=QView.VALUE)
RECT = QRectF(0, 0, 440, 270)


def geometry_of(world):
    return picture_of(PaneKind.WORLD, subject_of(world)).arrange(RECT, LIGHT, View(), 1)


def cell_pixels(image, world, row, col):
    return pixels_of(image.copy(geometry_of(world).rect(row, col).toRect().adjusted(2, 2, -2, -2)))


def with_q(world, q, **tables):
    q = np.array(q, float)
    return snapshot_of(world, Tables(np.fmax.reduce(q, 1), q, world.to_mdp().playing, **tables))


def as_svg(kind, world, snapshot):
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setViewBox(RECT)
    with QPainter(generator) as painter:
        paint_pane(painter, RECT, kind, world, snapshot, LIGHT)
    return buffer.data()


def every_mark(states):
    strengths = np.linspace(0, 1, len(states))
    return tuple(
        Overlay(style.name, style, states, states * 0, strengths, states[::-1])
        for style in OverlayStyle
    )


@pytest.mark.parametrize("moves", MOVE_SETS)
@pytest.mark.parametrize("side", [1, 3, 8])
def test_each_wedge_lies_toward_its_action_in_the_colour_of_its_q(moves, side):
    world = GridWorld.from_rows(*["." * side] * side, moves=moves)
    actions = len(world.directions)
    q = np.tile(np.arange(actions, dtype=float), (side * side, 1))
    scale, no_best = ColourScale(), np.zeros(q.shape, bool)
    image = picture(
        PaneKind.Q, world, with_q(world, q, ties=no_best), scale=scale, display=BY_VALUE
    )
    cell = geometry_of(world).rect(side - 1, side - 1)
    for action, direction in enumerate(world.directions):
        at = (cell.center() + glyphs.heading(direction) * 0.33 * cell.width()).toPoint()
        reach = max(1, int(cell.width() * 0.09))
        patch = pixels_of(image.copy(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach))
        found = [(patch == colour).sum() for colour in scale.colours(q[0])]
        assert np.argmax(found) == action
        assert found[action] > 0


def test_unvisited_worthless_and_unbounded_cells_and_walls_all_look_different():
    world = GridWorld.from_rows("...#" + "." * 40, *["." * 44] * 25)
    q, visits = np.zeros((world.cells.size, 4)), np.ones(world.cells.size, int)
    q[2], visits[1] = np.nan, 0
    image = picture(PaneKind.VALUES, world, with_q(world, q, visits=visits))
    assert len({cell_pixels(image, world, 0, col).tobytes() for col in range(4)}) == 4


def test_walls_cliffs_and_terminals_stay_out_of_the_scale():
    world, scale = GridWorld.from_rows("..#CG"), ColourScale()
    q = np.array([5, 6, -999, -999, 0])[:, None].repeat(4, 1)
    picture(PaneKind.VALUES, world, with_q(world, q), scale=scale)
    assert (scale.least, scale.most) == (5, 6)


def test_ties_and_chances_change_the_arrows():
    world = GridWorld.from_rows("..")
    snapshots = [
        with_q(world, [[1, 0, 0, 0]] * 2),
        with_q(world, [[1, 1, 0, 0]] * 2),
        with_q(world, [[1, 1, 0, 0]] * 2, probabilities=np.array([[0.7, 0.3, 0, 0]] * 2)),
        with_q(world, [[1, 1, 0, 0]] * 2, probabilities=np.array([[0.3, 0.7, 0, 0]] * 2)),
    ]
    images = [picture(PaneKind.VALUES, world, each) for each in snapshots]
    assert len({cell_pixels(image, world, 0, 0).tobytes() for image in images}) == 4


@pytest.mark.parametrize("states", [[0], [0, 1], [0, 1, 4, 3]])
def test_a_loop_is_drawn_as_a_warning(states):
    world = GridWorld.from_rows("...", "...")

    def warns(loop_from):
        image = picture(
            PaneKind.WORLD, world, noise(world, route=Route(np.array(states), loop_from))
        )
        return (cell_pixels(image, world, 0, 0) == argb(LIGHT.warning)).any()

    assert warns(0)
    assert not warns(None)


def test_a_picked_flower_fades():
    world = GridWorld.from_rows("**")
    image = picture(PaneKind.WORLD, world, noise(world, Region(0, 0, 1, 2, layer=1)))
    petals = [
        (cell_pixels(image, world, 0, col) == argb(LIGHT.emblems[Kind.FLOWER])).any()
        for col in (0, 1)
    ]
    assert petals == [False, True]


def test_a_huge_maze_keeps_a_haze_of_walls_and_its_start_and_goal():
    pixels = pixels_of(world_image(maze(1000), QSize(250, 250), dark=False))
    blue = pixels[30:-30, 30:-30] & 255
    assert 170 < blue.mean() < 230, "between the floor and a wall"
    assert blue.std() > 5, "with a grain"
    assert (pixels[:30, :30] == argb(LIGHT.emblems[Kind.START])).any()
    assert (pixels[-30:, -30:] == argb(LIGHT.emblems[Kind.GOAL])).any()


@pytest.mark.parametrize("row", range(500, 504))
def test_a_thin_wall_shows_from_afar(row):
    world = GridWorld(blank_cells(1000, 1000))
    world.kinds[row] = Kind.WALL
    assert ((pixels_of(world_image(world, QSize(250, 250), False))[:, 125] & 255) < 215).any()


def test_icons_differ_in_shape_as_well_as_colour():
    images = [
        pixels_of(cell_icon(kind, False).pixmap(64).toImage())[10:-10, 10:-10] for kind in Kind
    ]
    assert len({(image == image[0, 0]).tobytes() for image in images}) == len(Kind)


@pytest.mark.parametrize("kind", PaneKind)
@pytest.mark.parametrize("name", ["garden", "forbidden-5x5", "braised-pork"])
def test_svg_shows_what_the_screen_shows(name, kind):
    world = load_preset(name)
    snapshot, drawn = noise(world, agent=0), blank_image(1760, 1080)
    with QPainter(drawn) as painter:
        QSvgRenderer(as_svg(kind, world, snapshot)).render(painter)
    images = drawn, picture(kind, world, snapshot, ratio=4)
    vector, raster = (pixels_of(image).view(np.uint8).astype(int) for image in images)
    assert np.abs(vector - raster).mean() < 3


def test_svg_holds_numbers_as_text_and_names_as_plain_text():
    world = GridWorld.from_rows("..")
    assert (
        "7.25<" in as_svg(PaneKind.VALUES, world, with_q(world, [[-7.25] * 4] * 2)).data().decode()
    )
    table = replace(table_world(2), state_names=("<b>", "饿"))
    text = as_svg(PaneKind.WORLD, table, None).data().decode()
    assert "&lt;b&gt;" in text
    assert "饿" in text


SIZES = st.tuples(st.integers(1, 700), st.integers(1, 500))


@pytest.mark.filterwarnings("error")
@given(worlds(max_side=9), SIZES, st.sampled_from([1, 1.25, 2]), st.sampled_from([1, 1.7, 9]))
def test_any_grid_paints_at_any_size_and_zoom(world, size, ratio, zoom):
    states = np.random.default_rng(0).integers(world.cells.size, size=6)
    run = {"agent": int(states[-1]), "trail": states, "route": Route(states, 2)}
    snapshot = noise(world, overlays=every_mark(states), updated=(0, 1), **run)
    for kind in PaneKind:
        image = picture(kind, world, snapshot, size, DARK, ratio, view=View(zoom, 2.3, 1.6))
        assert QColor.fromRgba(image.pixel(0, 0)).alpha() == 255


@pytest.mark.filterwarnings("error")
@settings(max_examples=25)
@given(st.sampled_from([2, 3, 7, 12, 40, 41, 500, 60_000]), st.integers(1, 6), SIZES)
def test_any_table_paints_at_any_size(count, actions, size):
    world, states = table_world(count, actions), np.array([0, 1, count - 1])
    snapshot = noise(
        world, agent=count - 1, trail=states, overlays=every_mark(states), updated=(0, 0)
    )
    for kind in PaneKind:
        for shown in (snapshot, None):
            assert picture(kind, world, shown, size).pixelColor(0, 0).alpha() == 255


@pytest.mark.parametrize("kind", PaneKind)
@pytest.mark.parametrize("count", [5, 30, 500])
def test_a_state_is_found_where_it_is_drawn(kind, count):
    places = picture_of(kind, subject_of(table_world(count))).arrange(RECT, LIGHT)
    assert [places.state_at(places.middle(state)) for state in range(count)] == list(range(count))
    assert places.state_at(QPointF(-50, -50)) is None


@pytest.mark.parametrize("kind", PaneKind)
def test_a_snapshot_of_another_world_is_ignored(kind):
    grid, table = GridWorld.from_rows("S.G"), table_world(3)
    king = GridWorld.from_rows("S.G", moves="king")
    for world, other in ((grid, maze(9)), (grid, king), (grid, table), (table, grid)):
        assert picture(kind, world, noise(other, agent=2)) == picture(kind, world, None)
