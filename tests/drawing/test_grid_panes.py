from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

import gridstudio
from gridstudio.drawing.display import Display, Feature, QView
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.sheet import argb, pixels_of
from gridstudio.drawing.pane import paint_pane, picture_of, subject_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import DARK, LIGHT
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Region, Route
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld
from tests.drawing.samples import DRAWN_MAZE, noise, picture, solved

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = 430, 425
BOTH = PaneKind.WORLD_VALUES


def geometry_of(world, kind=BOTH, size=SIZE):
    return picture_of(kind, subject_of(world)).arrange(QRectF(0, 0, *size), LIGHT, View(), 1)


def channels(image):
    return (pixels_of(image)[..., None] >> np.array([16, 8, 0]) & 255).astype(int)


def cell(image, world, row, col):
    return image.copy(geometry_of(world).rect(row, col).toRect())


def learned(world, episodes, algorithm="q-learning", **parameters):
    run = Run(world, algorithm, parameters)
    run.advance(episodes=episodes)
    snapshot = views.whole_snapshot(run, views.policy_values(run))
    return run, replace(snapshot, updated=None)


def texts(kind, world, snapshot, **options):
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        paint_pane(painter, QRectF(0, 0, *SIZE), kind, world, snapshot, LIGHT, **options)
    parts = buffer.data().data().decode().split("</text>")[:-1]
    return [part.rpartition(">")[2] for part in parts]


def test_every_pane_gives_a_15x15_world_the_same_26_pixels_a_cell():
    world = gridstudio.load(DRAWN_MAZE)
    (geometry,) = {geometry_of(world, kind) for kind in PaneKind}
    assert geometry.cell >= 26


@pytest.mark.parametrize("style", [LIGHT, DARK])
@pytest.mark.parametrize(
    ("name", "rules", "episodes"),
    [
        ("drawn", {}, 40),
        ("drawn", {}, 2000),
        ("drawn", {"gamma": 0.95, "slip": 0.1}, 500),
        ("maze", {"gamma": 0.9}, 300),
        ("rooms", {"gamma": 0.9, "step_reward": 0, "goal_reward": 1e-6}, 100),
        ("obstacles", {"moves": "king"}, 100),
    ],
)
def test_the_best_action_can_be_told_from_the_pixels_of_every_cell(name, rules, episodes, style):
    world = gridstudio.load(DRAWN_MAZE) if name == "drawn" else generate(name, 15, 15, seed=3)
    world.rules = world.rules.changed(**rules)
    run, snapshot = learned(world, episodes, alpha=0.5)
    seen, geometry = channels(picture(PaneKind.Q, world, snapshot, SIZE, style)), geometry_of(world)
    assert geometry.cell == 26
    y, x = np.mgrid[-12.5:13, -12.5:13]
    ways = [glyphs.heading(direction) for direction in world.directions]
    wedge = np.argmax([x * way.x() + y * way.y() for way in ways], axis=0)
    told = 0
    for row, col in np.argwhere(snapshot.tables.playing & ~snapshot.tables.unvisited):
        q = run.learner.estimates[snapshot.states[row, col]]
        if (q == q.max()).all():
            continue
        box = geometry.rect(row, col).toRect()
        pixels = seen[box.top() : box.bottom() + 1, box.left() : box.right() + 1]
        strong = pixels[..., 1] - pixels[..., 0] > 80  # a full teal, which no tint reaches
        shares = np.array([strong[wedge == action].mean() for action in range(len(q))])
        hidden = world.kinds[row, col] != Kind.FLOOR and len(q) > 4  # a corner, by a badge
        assert hidden or ((shares > 0.2) == (q == q.max())).all(), (row, col, shares, q)
        told += 1
    assert told > 40


def test_before_anything_is_learned_it_is_the_drawing_of_the_world():
    world = gridstudio.load(DRAWN_MAZE)
    for algorithm, parameters in (("q-learning", {}), ("value-iteration", {}), ("reinforce", {})):
        snapshot = views.whole_snapshot(Run(world, algorithm, parameters), None)
        assert picture(BOTH, world, snapshot, SIZE) == picture(
            PaneKind.WORLD, world, snapshot, SIZE
        )


def test_walls_cliffs_and_the_goal_look_the_same_in_every_pane_and_wind_shows_in_all():
    world, calm = gridstudio.load(DRAWN_MAZE), gridstudio.load(DRAWN_MAZE)
    calm.cells["wind_strength"] = 0
    snapshot = noise(world)
    snapshot.tables.visits[:] = 1
    images = {kind: picture(kind, world, snapshot, SIZE) for kind in PaneKind}
    for kind, image in images.items():
        for at in ((5, 3), (14, 3), (14, 14)):
            assert cell(image, world, *at) == cell(images[PaneKind.WORLD], world, *at)
        assert cell(image, world, 6, 9) != cell(picture(kind, calm, snapshot, SIZE), world, 6, 9)


@pytest.mark.parametrize("feature", Feature)
def test_each_layer_can_be_switched(feature):
    world = gridstudio.load(DRAWN_MAZE)
    snapshot, every = noise(world), frozenset(Feature)
    groups = np.indices(snapshot.tables.values.shape)[1] // 5
    snapshot = replace(snapshot, tables=replace(snapshot.tables, groups=groups))
    with_it, without = (
        picture(BOTH, world, snapshot, SIZE, display=Display(features)).copy(20, 14, 400, 385)
        for features in (every, every - {feature})
    )
    assert with_it != without


def test_goals_and_pits_say_what_they_pay():
    world = GridWorld.from_rows("H..GG", pit_reward=-7)
    world.cells["reward"][0, 4] = 2.5
    for kind in PaneKind:
        assert {"R=−7", "R=+10", "R=+2.5"} <= set(texts(kind, world, solved(world)))


@pytest.mark.parametrize(("pay", "green"), [(-5, False), (0, False), (3, True)])
def test_a_goal_that_is_not_worth_reaching_is_not_green(pay, green):
    world = GridWorld.from_rows("G.G")
    world.cells["reward"][0, 0] = pay
    image = picture(PaneKind.WORLD, world, None, SIZE)
    tile = argb(LIGHT.tiles[Kind.GOAL])
    assert [(pixels_of(cell(image, world, 0, col)) == tile).any() for col in (0, 2)] == [
        green,
        True,
    ]


def test_q_takes_the_colours_of_v_and_a_cliff_does_not_change_them():
    world = gridstudio.load("cliff-walking")
    snapshot, ends = solved(world), set()
    for kind in (PaneKind.VALUES, PaneKind.Q):
        scale = ColourScale()
        picture(kind, world, snapshot, scale=scale, display=Display(q=QView.VALUE))
        ends.add((scale.low, scale.high))
    assert ends == {(-15, 0)}


def test_each_racer_s_route_and_agent_have_the_colour_of_its_curve():
    world = GridWorld.from_rows("S...", "...G")
    snapshot = noise(world, agent=0, route=Route(np.array([0, 1, 2, 3, 7])))
    for racer, colour in enumerate(LIGHT.series):
        image = picture(BOTH, world, snapshot, SIZE, display=Display(racer=racer))
        for col in (0, 2):
            assert (pixels_of(cell(image, world, 0, col)) == argb(colour)).sum() > 100


def test_a_policy_that_all_but_never_ends_says_so_and_leaves_the_scale_alone():
    world = GridWorld.from_rows("S......#.", ".......#G")
    world.kinds[1, 7] = Kind.FLOOR
    run = Run(world, "reinforce")
    run.advance(1)
    run.agent.visits[:] = 1
    away = np.tile([1 - 3e-3, 1e-3, 1e-3, 1e-3], (run.mdp.states, 1))
    away[:, [0, 3]] = away[:, [3, 0]]
    away[world.state_at(0, 8)] = 0, 0, 1, 0
    values = views.evaluate(run.mdp, away).values
    assert -np.inf < np.nanmin(values) < -1e12
    snapshot, scale = views.whole_snapshot(run, values), ColourScale()
    written = texts(BOTH, world, snapshot, scale=scale)
    assert "may never end" in written
    assert not any("e1" in text for text in written)
    assert (scale.least, scale.most) == (10, 10)


def test_the_long_walks_of_a_random_policy_keep_their_values():
    compiled = CompiledWorld.of(gridstudio.load("cliff-walking"))
    exact = views.evaluate(compiled.mdp, compiled.policy("uniform"))
    assert views.exact_snapshot(compiled, exact).value_at((3, 0)) == exact.start_value < -60_000


def test_from_afar_the_q_pane_is_a_field_of_arrows_that_point_the_way():
    images = []
    for goal in (0, -1):
        world = GridWorld.from_rows(*["." * 300] * 300)
        world.kinds[:, goal] = Kind.GOAL
        dark = channels(picture(PaneKind.Q, world, solved(world), SIZE)).sum(axis=-1) < 400
        images.append(dark[60:360, 60:360])
    for dark in images:
        assert 0.01 < dark.mean() < 0.1
    assert (images[0] != images[1]).any()
    assert images[0].any(axis=1).mean() < 0.4 < images[0].any(axis=0).mean(), "they lie level"


def test_from_afar_walls_do_not_hide_the_values_or_invent_a_pattern():
    world = generate("rooms", 1000, 1000, seed=1)
    snapshot = noise(world, Region(0, 0, 1000, 1000, 5))
    snapshot.tables.visits[:] = 1
    snapshot.tables.values[:] = -9
    seen = channels(picture(BOTH, world, snapshot, SIZE, display=Display({Feature.VALUES})))
    assert seen[60:360, 60:360].std(axis=(0, 1)).max() < 8
    plain = channels(picture(PaneKind.WORLD, world, None, SIZE))[60:360, 60:360, 0]
    assert plain.std() > 15, "its walls still show as a grain"
    assert plain.reshape(15, 20, 15, 20).mean(axis=(1, 3)).std() < 4


@pytest.mark.parametrize("features", ["table", "tiles", "groups"])
def test_a_painted_group_is_outlined_only_for_a_learner_that_uses_it(features, tmp_path):
    world, pictures = GridWorld.from_rows("S...G"), []
    for group in (1, 2):  # the same cells, in another colour
        world.cells["group"][0, 1:3] = group
        run = gridstudio.train(world, "td0", steps=50, features=features)
        run.picture(tmp_path / f"{group}.png", pane="world-values")
        pictures.append((tmp_path / f"{group}.png").read_bytes())
    assert (pictures[0] != pictures[1]) == (features == "groups")
