"""Pictures of states by their coordinates."""

from dataclasses import replace
from functools import cache

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

import gridstudio
from gridstudio.api.pictures import save_animation, save_picture
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError
from gridstudio.drawing.coordinates.policy_map import action_colours
from gridstudio.drawing.coordinates.slices import chosen_slice
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.coordinates.streets import streets_of
from gridstudio.drawing.display import Display, QView
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.wedges import best_colour
from gridstudio.drawing.pane import picture_of, subject_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import DARK, LIGHT
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.world.moves import DOWN, LEFT, RIGHT, STAY, UP
from tests.drawing.coordinates.odd_worlds import MAKERS, TAXI, filled, world_named
from tests.drawing.samples import picture

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = 640, 520
BARE = Display(frozenset())
PRESETS = "gambler", "blackjack", "random-walk-19", "random-walk-1000", "bandit-10"


@cache
def solved(name):
    compiled = CompiledWorld.of(world_named(name))
    return views.exact_snapshot(compiled, compiled.optimum())


def plot_of(kind, world, view=View(), size=SIZE):  # noqa: B008 - it is frozen
    return picture_of(kind, StateAxes(world)).arrange(QRectF(0, 0, *size), LIGHT, view, 1)


def colour_at(image, point):
    return image.pixelColor(int(point.x()), int(point.y()))


def test_short_chains_are_graphs_and_the_rest_are_drawn_by_coordinates():
    for name in ("river-swim", "forest", "maximization-bias", "braised-pork"):
        assert not isinstance(subject_of(gridstudio.load(name)), StateAxes)
    for name in PRESETS:
        assert isinstance(subject_of(world_named(name)), StateAxes)
        assert not isinstance(subject_of(world_named(name), graph=True), StateAxes)
    assert isinstance(subject_of(gridstudio.load("forest"), graph=False), StateAxes)


@pytest.mark.parametrize("name", [*MAKERS, *PRESETS])
def test_every_pane_paints_at_any_size_and_shows_something(name):
    world, snapshot = world_named(name), replace(solved(name), agent=0, updated=(0, 0))
    for kind in PaneKind:
        for size, style, zoom in (((460, 380), DARK, 1), ((140, 100), LIGHT, 1), (SIZE, LIGHT, 9)):
            for shown, q in ((None, QView.LOSS), (snapshot, QView.LOSS), (snapshot, QView.VALUE)):
                options = {"view": View(zoom, 3, 3), "display": Display(q=q)}
                image = picture(kind, world, shown, size, style, **options)
                assert len(np.unique(np.frombuffer(image.constBits(), np.uint32))) > 3


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 12), min_size=1, max_size=4), st.sampled_from(PaneKind), st.data())
def test_each_state_of_a_slice_is_found_where_it_is_drawn(shape, kind, data):
    world = filled(*shape[:-1], shape[-1] + 1)
    fixed = tuple(data.draw(st.integers(0, size - 1)) for size in world.coordinates.shape[2:])
    plot = plot_of(kind, world, View(fixed=fixed))
    states = world.coordinates.states_in(fixed)
    assert [plot.state_at(plot.middle(each)) for each in states.flat] == states.ravel().tolist()
    x, y = plot.middles(states.ravel()).T.reshape(2, *states.shape)
    assert (np.diff(x, axis=-1) > 0).all()
    assert states.ndim == 1 or (np.diff(y, axis=0) < 0).all()


def test_blackjacks_policy_map_is_the_books():
    world = world_named("blackjack")
    stick, hit = (QColor(int(each)) for each in action_colours(StateAxes(world), LIGHT))
    # The least sum on which to stick, against a dealer's A to 10.
    least = {0: [17, 13, 13, 12, 12, 12, 17, 17, 17, 17], 1: [19, *[18] * 7, 19, 19]}
    for ace, sums in least.items():
        view = View(fixed=(ace,))
        image = picture(PaneKind.Q, world, solved("blackjack"), SIZE, view=view, display=BARE)
        plot = plot_of(PaneKind.Q, world, view)
        for (row, col), state in np.ndenumerate(world.coordinates.states_in((ace,))):
            assert colour_at(image, plot.middle(state)) == (stick if 12 + row >= sums[col] else hit)


def test_the_gamblers_tied_stakes_are_all_marked():
    world = world_named("gambler")
    image, plot = picture(PaneKind.Q, world, solved("gambler"), SIZE), plot_of(PaneKind.Q, world)
    for capital, stakes in {50: [50], 51: [1, 49], 64: [11, 14, 36]}.items():
        places = {stake: plot.box_of(capital, stake - 1).center() for stake in range(1, 51)}
        marked = [
            s for s, at in places.items() if colour_at(image, at).name() == best_colour(LIGHT)
        ]
        assert marked == stakes


def test_the_gamblers_curve_rises_to_the_chances_of_bold_play():
    world, plot = world_named("gambler"), plot_of(PaneKind.VALUES, world_named("gambler"))
    image = picture(PaneKind.VALUES, world, solved("gambler"), SIZE, display=BARE)

    def height(capital):
        x, rows = (
            int(plot.middle(capital).x()),
            range(int(plot.bounds.top()), int(plot.track.top())),
        )
        return min(rows, key=lambda y: image.pixelColor(x, y).lightness())

    assert (height(25) - height(75)) / (height(25) - height(50)) == pytest.approx(2, abs=0.06)


def test_a_heatmap_of_values_far_from_zero_still_tells_them_apart():
    scale, world = ColourScale(), filled(4, 4)
    compiled = CompiledWorld.of(world)
    snapshot = views.exact_snapshot(compiled, compiled.optimum())
    far = replace(snapshot.tables, values=np.linspace(421, 637, 16))
    shown = replace(snapshot, tables=far, beside=(("exact", np.zeros(16)),))  # only for curves
    picture_of(PaneKind.VALUES, StateAxes(world)).observe(shown, scale)
    assert (scale.low, scale.high) == (400, 700)


def test_taxis_moves_and_stands_are_gymnasiums():
    axes = StateAxes(world_named("taxi"))
    assert axes.moves.of_action == (DOWN, UP, RIGHT, LEFT, STAY, STAY)
    assert streets_of(axes).stands == gymnasium.make(TAXI).unwrapped.locs
    assert StateAxes(world_named("holes")).moves.of_action == (UP, RIGHT, DOWN, LEFT)
    assert StateAxes(world_named("blackjack")).moves is None


@pytest.mark.parametrize(
    "choice", ["usable ace=yes", "yes", " Usable_Ace = YES ", {"usable ace": True}]
)
def test_a_slice_is_named_as_people_would(choice):
    assert chosen_slice(world_named("blackjack"), choice) == (1,)


@pytest.mark.parametrize(
    ("name", "choice", "cause"),
    [
        ("blackjack", "ace=yes", "chosen by usable ace, and not by 'ace'"),
        ("blackjack", "usable ace=maybe", "has no value 'maybe'"),
        ("taxi", "red", "chosen by passenger, destination"),
        ("gambler", "capital=3", "three or more coordinates"),
        ("cliff-walking", "x=1", "three or more coordinates"),
        ("five axes", "day_of_the_week=2,promotion=True", "No state lies"),
    ],
)
def test_a_slice_that_there_is_not_is_refused_by_name(name, choice, cause):
    with pytest.raises(InputError, match=cause):
        chosen_slice(world_named(name), choice)


def test_the_command_line_and_python_draw_the_same_slice(tmp_path):
    command, python, other = (tmp_path / f"{name}.png" for name in "abc")
    assert main(["picture", "blackjack", "--slice", "usable ace=yes", "--out", str(command)]) == 0
    result = gridstudio.solve("blackjack")
    result.picture(python, slice={"usable ace": "yes"})
    result.picture(other)
    assert command.read_bytes() == python.read_bytes() != other.read_bytes()


def test_shapes_films_and_checks_name_their_axes(tmp_path):
    save_picture(world_named("taxi"), svg := tmp_path / "q.svg", "q", slice="passenger=in taxi")
    assert "passenger: in taxi" in svg.read_text()
    run = gridstudio.train("blackjack", "q-learning", episodes=300)
    save_animation(run, gif := tmp_path / "run.gif", frames=3, slice="yes")
    assert Image.open(gif).n_frames == 3
    q = gridstudio.solve("blackjack").q
    q[world_named("blackjack").state_names.index("(15,3,yes)")] += 1
    gridstudio.check("blackjack", q).picture(svg)
    assert "usable ace: yes" in svg.read_text()


def test_a_learned_curve_has_the_exact_one_and_a_bandit_its_pulls(tmp_path):
    gridstudio.train("random-walk-19", "td0", episodes=5).picture(svg := tmp_path / "a.svg")
    assert ">exact<" in svg.read_text().replace("\n", "")
    run = gridstudio.train("bandit-10", "q-learning", steps=700)
    run.picture(svg, "q")
    text = svg.read_text().replace("\n", "")
    assert all(f">{pulls}<" in text for pulls in run.run.agent.visits[0])
    assert ">true mean<" in text


def test_a_gradient_bandit_has_chances_and_no_estimates(tmp_path):
    gridstudio.train("bandit-10", "gradient-bandit", steps=99).picture(
        svg := tmp_path / "a.svg", "all"
    )
    assert "chance of choosing" in svg.read_text()
    assert "estimate" not in svg.read_text()
