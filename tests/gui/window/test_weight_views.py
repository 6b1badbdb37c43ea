"""What the window shows of a learner whose states share weights."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QComboBox, QLineEdit

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.drawing.charts.live import Measure
from gridstudio.gui.live import fits
from gridstudio.gui.live.cover import Cover
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.view_choices import Lens, PaneLayout
from tests.algorithms.samples import grid
from tests.gui.studio import LEFT, PLAIN, wait_until
from tests.gui.window.test_representations import choose

BAIRD = {"features": "book", "policy": "book", "behaviour": "book"}
# A field with a slider is there twice.
BEFORE_REPRESENTATIONS = """
    1; Algorithm; Arrows; Arrows; Automatic speed; Back; Brush; Cliff; Discount γ; Discount γ;
    Door; Edit this algorithm; Enlarge this pane; Enlarge this pane; Episode; Eraser;
    Exploration ε; Exploration ε; Export tables…; Fill; Filled rectangle; Floor; Flower;
    Four panes; Goal; How Q is drawn; Inspect; Key; Learned beside exact; Learning rate α;
    Learning rate α; Lessons; Line; More settings; New…; Numbers; One large canvas; One-way;
    Open…; Pick; Pit; Presets; Race; Rectangle; Redo; Reset; Reward; Rewards; Run; Save; Select;
    Speed; Start; Step; Sweeps, flowers or keys side by side; Teleport; Undo; Values; Visits;
    Wall; What the agent holds; What the agent holds; What this pane shows;
    What this pane shows; Wind; Wind; World and Q values; World rules;
"""


def begin(studio, world, name, **parameters):
    app, algorithm = studio(world), ALGORITHMS[name]
    app.session.reset([Setup(algorithm, algorithm.resolve(parameters))])
    app.settle()
    return app


def cards(app):
    return {card.lens: card for card in app.pane_area.heatmaps}


def controls(app):
    kinds = QAbstractButton, QAbstractSlider, QComboBox, QLineEdit
    cancel = app.window.status.cancel  # of work that may still be going on
    shown = (each for kind in kinds for each in app.window.findChildren(kind) if each.isVisible())
    return sorted(each.accessibleName() or each.text() for each in shown if each is not cancel)


def test_with_a_table_the_first_screen_has_gained_one_control(studio):
    before = [name.strip() for name in BEFORE_REPRESENTATIONS.split(";")[:-1]]
    assert controls(studio()) == sorted([*before, "Representation"])


def test_choosing_features_leads_to_the_four_maps_and_a_table_leads_back(studio):
    app = studio("forbidden-5x5")
    app.choose_algorithm("td0")
    equation, before = app.window.side.algorithm.equation, controls(app)
    choose(app, "fourier")
    app.run(steps=500)
    assert "w ← w + α [R + γ V(S′) − V(S)] ∇V(S)" in equation.formulas
    truth, best, td, learned, _ = app.pane_area.panes
    assert len({id(card.pane.scale) for card in (truth, best, td, learned)}) == 1
    for card, fit in ((truth, None), (best, "best"), (td, "td")):
        given = {"features": "fourier", "fit": fit} if fit else {}
        solved = gridstudio.solve("forbidden-5x5", policy="random", **given)
        assert card.pane.snapshot.tables.values == pytest.approx(solved.values)
        assert not fit or card.note.endswith(f"error {solved.fit_error:.3g}")
    # The random policy is in every cell equally often.
    error = np.sqrt(
        np.mean((app.main.snapshot.tables.values - truth.pane.snapshot.tables.values) ** 2)
    )
    assert float(learned.note.split()[-1]) == pytest.approx(error, rel=0.01)
    app.window.analysis.set_cover(Cover())
    assert (best.pane.snapshot, best.note, learned.note) == (None, "", "")
    app.window.analysis.set_cover(None)
    choose(app, "table")
    assert (app.pane_area.layout_on_show, controls(app)) == (PaneLayout.USUAL, before)
    app.click("layout.single")
    choose(app, "groups")
    assert app.pane_area.layout_on_show is PaneLayout.SINGLE, "the user's own choice stays"


def test_a_slow_fit_holds_up_no_learning_and_can_be_cancelled(studio, monkeypatch):
    begun = threading.Event()

    def endless(moment, earlier, progress):
        while begun.set() or not threading.Event().wait(0.002):
            progress(None)

    app = studio("forbidden-5x5")
    app.choose_algorithm("td0")
    monkeypatch.setattr(fits, "four_maps", endless)
    app.session.retune(0, {"features": "groups"})
    wait_until(begun.is_set)
    app.session.start(flat_out=True, steps=300)
    wait_until(lambda: app.main.steps == 300 and app.window.status.cancel.isVisible())
    wait_until(lambda: [job.title for job in app.window.jobs.running if job.title] == ["Fitting"])
    app.click("layout.usual")
    app.settle()


def test_a_step_shows_value_leaking_through_a_wall(studio):
    world = grid("S#..", ".#..", "...G", gamma=0.9, step_reward=-1)
    app = begin(studio, world, "q-learning", features="groups", block=3, alpha=0.5)
    app.click("layout.update")
    app.settle()
    world_card, change = app.pane_area.heatmaps
    assert "Press Step" in change.pane.notice
    app.keys(".")
    app.settle()
    moved = -0.5 * np.array([[1, 0, 1, 0], [1, 0, 1, 0], [1, 1, 1, 0]])
    assert np.array_equal(change.pane.snapshot.tables.values, moved)
    assert not world_card.pane.snapshot.tables.unvisited.any()
    # The cell behind the wall is outlined in the usual pane too.
    edge = world_card.pane.cell_geometry().rect(0, 3, 1, 0).center().toPoint()
    image = world_card.pane.grab().toImage()
    assert image.pixelColor(edge * image.devicePixelRatio()).name() == "#e0249a"
    app.keys(",")
    app.settle()
    assert change.pane.snapshot is None


def test_features_are_paged_by_mouse_and_keys_and_saved(studio, tmp_path):
    app = begin(studio, "dyna-maze", "q-learning", features="tiles")
    app.keys("Ctrl+Shift+F8")
    app.run(steps=50)
    units, weights = app.pane_area.units, app.pane_area.weights
    assert units.note.startswith("1–32 of")
    QTest.mouseClick(units.on, LEFT)
    app.settle()
    assert units.note.startswith("33–64 of")
    QTest.mouseClick(units.gallery, LEFT)
    app.keys("PgUp")
    app.settle()
    assert units.gallery.tiles[0].caption == "x1"
    assert [tile.caption for tile in weights.gallery.tiles] == ["up", "right", "down", "left"]
    app.window.exports.picture_to(tmp_path / "features.svg", app.pane_area.current)
    app.settle()
    assert "x1" in (tmp_path / "features.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("world", "name", "parameters"),
    [
        ("baird", "off-policy-td", {**BAIRD, "alpha": 0.1}),
        ("forbidden-5x5", "td0", {"features": "fourier", "alpha": 1}),
    ],
)
def test_divergence_can_be_looked_at_and_rewound(studio, world, name, parameters):
    app = begin(studio, world, name, **parameters)
    app.run(steps=10**5)
    assert "diverged" in app.verdict
    assert app.question() is None
    assert app.pane_area.values.pane.scale.high > 1e48
    assert ("diverges" in cards(app)[Lens.TD_FIT].pane.notice) == (world == "baird")
    for layout in ("update", "features", "usual", "fits"):
        app.click(f"layout.{layout}")
        app.settle()
        app.window.grab()
    plot, end = app.pane_area.plot, app.main.steps
    plot.catch_up()
    assert plot.measure is Measure.ERROR
    assert plot.charts[0].log_y
    QTest.mouseClick(plot, LEFT, pos=QPoint(round(plot.x_of(end / 10)), plot.height() // 3))
    app.settle()
    assert app.main.steps == pytest.approx(end / 10, rel=0.2)
    assert app.pane_area.values.pane.scale.high < 1e12
    assert "diverged" not in app.verdict


def test_the_first_rival_of_features_is_a_table(studio):
    app = begin(studio, grid("S.#.", "...G", gamma=0.9), "td0", features="fourier")
    app.keys("Ctrl+K")
    app.run(steps=50)
    assert [card.title for card in app.pane_area.heatmaps] == ["Fourier · TD(0)", "Table · TD(0)"]
    assert app.session.setups[1].parameters["alpha"] == pytest.approx(0.1, rel=0.05)
    app.keys("Ctrl+Alt+Shift+2")
    app.settle()
    features, table = app.pane_area.heatmaps
    assert features.lens is Lens.BEST_FIT
    assert features.pane.snapshot.tables.values.any()
    assert "A table" in table.pane.notice


def test_dqn_shows_its_units_its_buffer_and_its_loss(studio):
    app = begin(studio, "dyna-maze", "dqn", hidden="8x8", buffer=100)
    assert Lens.REPLAY in cards(app)
    app.click("layout.features")
    app.run(steps=300)
    area = app.pane_area
    assert [tile.caption for tile in area.units.gallery.tiles][7:9] == ["1.8", "2.1"]
    area.plot.catch_up()
    assert [each.label for each in area.plot.charts[0].series] == ["√loss", "true error"]
    app.click("layout.update")
    app.settle()
    buffer = cards(app)[Lens.REPLAY].pane.snapshot.tables
    assert buffer.values.sum() == 100
    assert (buffer.values <= app.main.snapshot.tables.visits).all()
    app.click("layout.fits")
    app.settle()
    assert "no one place" in cards(app)[Lens.TD_FIT].pane.notice
    fit, own = (cards(app)[lens].note for lens in (Lens.BEST_FIT, Lens.LEARNED))
    errors = [float(note.split(" · ")[0].split()[-1].replace("−", "-")) for note in (fit, own)]
    assert errors[0] < errors[1]


def test_a_policy_that_loops_does_not_flatten_the_learned_colours(studio):
    app = begin(studio, "cliff-walking", "sarsa", features="groups", block=4)
    app.click("layout.fits")
    app.run(steps=400)
    truth, *_, learned, _ = app.pane_area.panes
    assert np.nanmin(truth.pane.snapshot.tables.values) < -1e4
    assert truth.note.startswith("off the scale")
    assert learned.pane.scale.low > -500


def test_refused_features_leave_no_error_over_the_four_maps(studio):
    app = begin(studio, "forbidden-5x5", "td0", features="fourier")
    app.run(steps=100)
    wait_until(lambda: "error" in cards(app)[Lens.BEST_FIT].note)
    choose(app, "book")
    assert app.session.frame.problem
    assert not any("error" in card.note for card in cards(app).values())


def test_progress_takes_the_place_that_three_panes_leave(studio):
    app = begin(studio, grid("S.#...", "...#..", ".....G"), "dqn")
    app.window.resize(1440, 900)
    app.run(steps=100)
    _, right, lower = (card.geometry() for card in app.pane_area.heatmaps)
    assert app.pane_area.progress.geometry() == lower.translated(right.left() - lower.left(), 0)


def test_letters_typed_in_an_open_list_choose_from_it(studio):
    app = studio("cliff-walking")
    box = app.window.side.algorithm.form.fields["features"].box
    box.showPopup()
    wait_until(box.view().hasFocus)
    # Offscreen, no shortcut is tried in a popup, so ask the list as a desktop would.
    offer = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key.Key_F, PLAIN, "f")
    offer.ignore()
    QApplication.sendEvent(box.view(), offer)
    assert offer.isAccepted()
    app.keys("F", "O", "Return")
    app.settle()
    assert app.session.setups[0].parameters["features"] == "fourier"
