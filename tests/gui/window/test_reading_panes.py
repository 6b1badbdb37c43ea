"""What the panes say must not mislead someone who is new to them."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.screen import lay_out
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.sheet import argb, pixels_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import LIGHT
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.gui.debugger.inspector import where_it_leads
from gridstudio.runs.view_choices import PaneLayout
from gridstudio.world.grid import GridWorld
from tests.drawing.samples import picture, solved
from tests.drawing.test_grid_panes import SIZE, cell, texts

pytestmark = pytest.mark.usefixtures("qapp")
BOTH = PaneKind.WORLD_VALUES


def test_the_pointer_inspect_and_the_legend_name_the_flowers(studio):
    world = GridWorld.from_rows("S.*.G")
    app = studio(world)
    app.run(episodes=50)
    app.drag((0, 1))
    app.settle()
    assert "State (0,1) [No flower picked]" in app.window.side.inspector.heading.text()
    assert "to (0,2) [Flower at (0,2) picked]" in where_it_leads(app.main.compiled, 1, 1)
    app.drag((0, 2))
    app.settle()
    leads = app.window.side.inspector.leads.text()
    assert "left: 100% to (0,1) [Flower at (0,2) picked]," in leads  # that cell shows none picked
    assert "right: 100% to (0,3), " in leads
    app.window.viewport.set_hover((0, 3))
    assert "[Flower at (0,2) picked], V = " in app.window.status.pointed.text()
    assert "picked flowers differ" in texts(BOTH, world, app.main.snapshot)
    app.window.viewport.choose_layer(0)
    app.settle()
    assert "picked flowers differ" not in texts(BOTH, world, app.main.snapshot)


@pytest.mark.parametrize(("gamma", "remarks"), [(1, ()), (0.9, ("undiscounted returns",))])
def test_returns_say_that_they_are_undiscounted_where_values_are_not(studio, gamma, remarks):
    world = GridWorld.from_rows("S..G")
    world.rules = world.rules.changed(gamma=gamma)
    app = studio(world)
    app.run(episodes=20)
    plot = app.pane_area.plot
    plot.catch_up()
    assert plot.charts[0].remarks == plot.figure()[0].remarks == remarks


def test_a_change_of_layout_keeps_the_colours(studio):
    app = studio("cliff-walking")
    app.run(episodes=300)
    scale = app.pane_area.values.pane.scale
    scale.low = -25  # as values that have since risen would have left it
    for layout in (PaneLayout.SINGLE, PaneLayout.FOUR, PaneLayout.USUAL):
        app.pane_area.choose_layout(layout)
        app.settle()
        assert scale.low == -25


def test_a_legend_gives_the_lowest_of_its_own_pane():
    scale, values = ColourScale(), np.linspace(-14, 0, 30)
    scale.observe("values", values)
    scale.observe("q", values, others=np.array([-81.0]))
    assert frame.heat_keys(scale.seen_by("values"), LIGHT, False, False) == []
    assert frame.heat_keys(scale.seen_by("q"), LIGHT, False, False)[0].label == "lowest −81"


@pytest.mark.parametrize("size", [(800, 60), (800, 100), (420, 100), (440, 260)])
@pytest.mark.parametrize("racers", [1, 4])
def test_no_legend_lies_on_a_plot_and_no_ticks_touch(size, racers):
    x = np.arange(9.0)
    series = tuple(Series(f"Sarsa {at}", x, -20 - 8 * x, colour=at) for at in range(racers))
    chart = Chart("return", "Time step", "Return", series, level=("optimal policy: −13", -13))
    layout = lay_out(QRectF(0, 0, *size), [chart], LIGHT, compact=True)
    (plot,), (ticks,) = layout.plots, layout.y_ticks
    assert sum(len(keys) for _, keys in layout.aside) == racers + 1
    assert not any(box.intersects(plot.rect) for box, _ in layout.aside)
    assert len(ticks) >= 2
    assert (-np.diff(plot.down([at for at, _ in ticks])) > LIGHT.text_size).all()


def test_the_agent_leaves_its_cell_s_number_in_sight():
    world = GridWorld.from_rows(*["S......", *["......."] * 5, "......G"])
    alone, with_agent = (
        pixels_of(cell(picture(BOTH, world, solved(world, agent=at), SIZE), world, 3, 3)).copy()
        for at in (None, 24)
    )
    low = round(0.66 * len(alone))
    assert (alone[low:] == with_agent[low:]).all()
    assert (with_agent == argb(LIGHT.agent)).any()


def test_a_long_walk_that_waits_for_its_return_keeps_the_colours_of_its_cells():
    world = GridWorld.from_rows("S......", *["......."] * 5, "......G")
    walk = Overlay("Waiting", OverlayStyle.PATH, np.tile([24, 25, 32, 31], 500))
    plain, walked = (
        pixels_of(
            cell(picture(BOTH, world, solved(world, overlays=each), SIZE), world, 3, 3)
        ).copy()
        for each in ((), (walk,))
    )
    assert 0 < (plain != walked).mean() < 0.1


def test_a_flower_s_reward_stays_beside_the_values():
    world = GridWorld.from_rows("S....*......G", *["." * 13] * 8)
    world.rules = world.rules.changed(flower_reward=7)
    assert "+7" in texts(BOTH, world, solved(world))
