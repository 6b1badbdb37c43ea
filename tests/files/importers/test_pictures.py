import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from gridstudio.core.errors import InputError
from gridstudio.files.importers.legend import UnclearSymbols
from gridstudio.files.worlds.loading import read_world
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import generate


@pytest.fixture(scope="module")
def walls():
    """A maze with a way in at the top and a way out at the right."""
    walls = generate("maze", 21, 27, seed=3, loops=0.1).kinds == Kind.WALL
    walls[0, 1] = walls[-2, -1] = False
    return walls


@pytest.fixture
def read(tmp_path):
    def read(image, suffix=".png", legend=None, **options):
        image.save(tmp_path / f"maze{suffix}", **options)
        return read_world(tmp_path / f"maze{suffix}", legend).world.kinds

    return read


def picture(walls, wall=1, corridor=1):
    rows, cols = (np.resize([wall, corridor], size) for size in walls.shape)
    return Image.fromarray(~walls.repeat(rows, 0).repeat(cols, 1)).convert("L")


def drawn_with_lines(walls, pitch, width):
    image = Image.new("L", tuple(size // 2 * pitch + 41 for size in walls.shape[::-1]), 255)
    for row, col in np.argwhere(walls):
        if (row + col) % 2:
            ends = [(col // 2, row // 2), ((col + 1) // 2, (row + 1) // 2)]
            points = [(20 + x * pitch, 20 + y * pitch) for x, y in ends]
            ImageDraw.Draw(image).line(points, fill=0, width=width)
    return image


@pytest.mark.parametrize("margin", [0, 13])
@pytest.mark.parametrize(
    ("wall", "corridor"), [(1, 1), (2, 2), (10, 10), (1, 2), (1, 9), (2, 14), (4, 6), (5, 20)]
)
def test_walls_and_corridors_of_any_width(read, walls, wall, corridor, margin):
    image = ImageOps.expand(picture(walls, wall, corridor), margin, 255)
    assert np.array_equal(read(image) == Kind.WALL, walls)


@pytest.mark.parametrize("scale", [1.0, 1.37, 0.81])
@pytest.mark.parametrize("suffix", [".png", ".jpg"])
@pytest.mark.parametrize(("wall", "corridor"), [(8, 8), (3, 17)])
def test_a_smoothed_or_compressed_picture(read, walls, wall, corridor, suffix, scale):
    image = ImageOps.expand(picture(walls, wall, corridor), 11, 255)
    image = ImageOps.scale(image, scale, Image.Resampling.BICUBIC).convert("RGB")
    assert np.array_equal(read(image, suffix, quality=60) == Kind.WALL, walls)


@pytest.mark.parametrize("size", [(100, 78), (500, 389), (640, 480)])
def test_a_picture_stretched_to_a_round_size(read, walls, size):
    image = picture(walls).resize(size, Image.Resampling.NEAREST)
    assert np.array_equal(read(image) == Kind.WALL, walls)


@pytest.mark.parametrize(("pitch", "width"), [(10, 1), (16, 2), (25, 3), (30, 6)])
def test_a_maze_drawn_with_lines(read, walls, pitch, width):
    found = read(drawn_with_lines(walls, pitch, width)) == Kind.WALL
    # A post that no wall touches is not drawn.
    assert np.array_equal(found[1::2], walls[1::2])
    assert np.array_equal(found[:, 1::2], walls[:, 1::2])


@pytest.mark.parametrize("scale", [1, 3, 20])
def test_a_map_without_a_frame_keeps_its_open_edges(read, scale):
    walls = np.zeros((6, 9), bool)
    walls[1:4, 2] = walls[4, 5] = walls[:3, 7] = True
    assert np.array_equal(read(picture(walls, scale, scale)) == Kind.WALL, walls)


@pytest.mark.parametrize("kind", ["rooms", "caves", "obstacles"])
def test_a_pixel_a_cell_is_read_exactly(read, kind):
    walls = generate(kind, 80, 100, seed=1).kinds == Kind.WALL
    assert np.array_equal(read(picture(walls)) == Kind.WALL, walls)


@given(st.integers(0, 999), st.integers(4, 20), st.sampled_from([1, 2, 7]))
def test_a_maze_without_an_outer_wall_loses_no_corridor(read, seed, rooms, scale):
    side = 2 * rooms + 1
    walls = (generate("maze", side, side, seed).kinds == Kind.WALL)[1:-1, 1:-1]
    assert np.array_equal(read(picture(walls, scale, scale)) == Kind.WALL, walls)


def test_other_pixel_formats(read, walls):
    image = picture(walls, 2, 8)
    see_through = Image.new("RGBA", image.size, "black")
    see_through.putalpha(ImageOps.invert(image))
    deep = Image.fromarray(np.asarray(image).astype(np.uint16) * 200 + 3000)
    blue = ImageOps.colorize(image, "blue", "ivory")
    for each in (see_through, deep, blue, image.convert("1"), image.convert("P")):
        assert np.array_equal(read(each) == Kind.WALL, walls)
    for suffix in (".gif", ".bmp", ".tiff", ".pgm"):
        assert np.array_equal(read(image, suffix) == Kind.WALL, walls)


@pytest.mark.parametrize(("wall", "corridor"), [(1, 1), (6, 6), (2, 12)])
def test_coloured_cells_need_a_legend(read, walls, wall, corridor):
    image = picture(walls, wall, corridor).convert("RGB")
    for room, colour in enumerate(["green", "red"]):
        left = wall + room * (wall + corridor)
        image.paste(colour, (left, wall, left + corridor, wall + corridor))
    with pytest.raises(UnclearSymbols, match="'red', 'green'"):
        read(image)
    kinds = read(image, legend="green=start,Red=goal")
    assert (kinds[1, 1], kinds[1, 3]) == (Kind.START, Kind.GOAL)
    assert np.array_equal(kinds == Kind.WALL, walls)


def test_white_walls_by_legend(read, walls):
    kinds = read(ImageOps.invert(picture(walls, 4, 4)), legend="white=wall,black=floor")
    assert np.array_equal(kinds == Kind.WALL, walls)


def test_what_is_no_maze_is_refused(read):
    with pytest.raises(InputError, match="no dark walls"):
        read(Image.new("L", (9, 9), 255))
    with pytest.raises(UnclearSymbols, match="grey"):
        read(Image.fromarray(np.random.default_rng(0).integers(256, size=(40, 40), dtype=np.uint8)))
