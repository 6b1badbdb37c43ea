import random
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
)

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.studies.experiments.window import ExperimentWindow
from gridstudio.runs.agents.algorithm import as_algorithm
from gridstudio.runs.agents.loading import load_rule
from gridstudio.studies.experiments.record import Detail
from tests.experimenting import HOPEFUL, Wanderer, journals  # noqa: F401
from tests.gui.window.test_monkey import TYPED

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # a kernel may have to compile


class LiveRuns:
    def __init__(self, qtbot, world, agents):
        self.qtbot, self.jobs = qtbot, Jobs()
        self.document = Document(gridstudio.load(world))
        self.window = ExperimentWindow(self.document, self.jobs)
        self.window.form.offer_own(agents)
        self.form, self.results = self.window.form, self.window.results
        qtbot.addWidget(self.window)
        self.window.show()

    @property
    def view(self):
        return self.window.session.view

    @property
    def chart(self):
        return self.results.plot.charts[0]

    def click(self, widget):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, LEFT)

    def type(self, line, text):
        line.selectAll()
        self.qtbot.keyClicks(line, text)

    def size(self, runs, episodes):
        self.type(self.form.counts.fields["runs"].line, str(runs))
        self.qtbot.keyClick(self.form.counts.fields["runs"].line, Qt.Key.Key_Return)
        self.type(self.form.counts.fields["episodes"].line, str(episodes))

    def tick(self, name):
        box, item = self.form.algorithms, self.form.items[ALGORITHMS[name]]
        box.scrollToItem(item)
        spot = QPoint(10, box.visualItemRect(item).center().y())
        self.qtbot.mouseClick(box.viewport(), LEFT, pos=spot)

    def wait(self, condition=None):
        self.qtbot.waitUntil(condition or (lambda: not self.jobs._threads), timeout=PATIENCE)

    def run(self, runs=5, episodes=20):
        self.size(runs, episodes)
        self.click(self.window.run_button)
        self.wait()

    def choose_file(self, path):
        dialog = next(each for each in self.window.findChildren(QFileDialog) if each.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.wait()


@pytest.fixture
def open_lab(qtbot):
    labs = []

    def open_lab(world="cliff-walking", agents=()):
        labs.append(LiveRuns(qtbot, world, agents))
        return labs[-1]

    yield open_lab
    for live in labs:
        live.jobs.close()


def test_a_grid_gives_the_numbers_of_python_and_any_run_opens(open_lab, qtbot):
    live = open_lab()
    live.tick("sarsa")
    live.tick("expected-sarsa")
    live.type(live.form.grid.inputs["alpha"], "0.2, 0.6")
    live.run()
    algorithms = ["expected-sarsa", "q-learning"]
    python = gridstudio.compare("cliff-walking", algorithms, 5, episodes=20, alpha=[0.2, 0.6])
    assert [row.scores[0].mean for row in live.view.standings] == [
        result.mean_return for result in python.results
    ]
    assert len(live.chart.shown) == 4

    table = live.results.table
    spot = table.visualRect(table.model().index(2, 0)).center()
    qtbot.mouseClick(table.viewport(), LEFT, pos=spot)
    live.type(live.results.run_number, "4")
    with qtbot.waitSignal(live.window.run_chosen) as chosen:
        live.click(live.results.open)
    run, until = chosen.args[0]
    assert (run.ticks, run.seed, run.algorithm.name) == (0, 3, "q-learning")
    run.run_until(until)
    assert run.steps == python.records.records[2]["steps"][3]


def test_a_row_adds_its_curve_to_a_crowded_chart(open_lab, qtbot):
    live = open_lab()
    live.type(live.form.grid.inputs["alpha"], "0.01, 0.2, 0.3, 0.4, 0.5")
    live.run()
    assert len(live.chart.shown) == 2
    table = live.results.table
    qtbot.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 0)).center()
    )
    assert live.chart.shown[0].label == "Sarsa, α = 0.01"
    assert len(live.chart.shown) == 3


def test_errors_are_measured_when_their_plot_is_chosen(open_lab):
    live = open_lab()
    live.run()
    assert live.view.counts[Detail.ERRORS] == 0
    live.click(live.results.tabs.buttons["error"])
    live.wait()
    assert live.view.counts[Detail.ERRORS] == 10
    assert live.chart.shown[0].y[0] > 5
    live.click(live.results.tabs.buttons["parameters"])
    assert live.chart.x_names == ("Sarsa", "Q-learning")


def test_curves_fill_in_and_it_can_be_cancelled_resumed_and_closed(open_lab, journals):  # noqa: F811
    def played():
        return live.view.counts[Detail.TOTALS] if live.view else 0

    live = open_lab()
    live.size(4000, 50000)
    live.click(live.window.run_button)
    live.wait(lambda: bool(live.results.plot.charts))
    live.click(live.results.cancel)
    live.wait()
    stopped = played()
    assert 0 < stopped < 8000
    assert not live.results.export.isEnabled()
    live.click(live.results.resume)
    live.wait(lambda: played() > stopped)
    live.window.close()
    live.wait()
    assert not [each for each in threading.enumerate() if each.name.startswith("gridstudio-exp")]
    (journal,) = journals.iterdir()
    assert journal.stat().st_size > played() * 12_000


def test_one_click_runs_a_figure(open_lab, qtbot):
    live = open_lab()
    bar = live.window.pages.tabBar()
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(1).center())
    live.click(live.window.figure_buttons["example-6.5"])
    live.wait()
    assert live.results.title.text().startswith("Example 6.5")
    assert live.chart.shown[0].y[-1] == pytest.approx(160, abs=4)


def test_export_save_and_copy(open_lab, tmp_path):
    live = open_lab()
    live.run(2, 5)
    live.click(live.results.save)
    live.choose_file(tmp_path / "mine.pdf")
    assert (tmp_path / "mine.pdf").read_bytes().startswith(b"%PDF")
    live.click(live.results.export)
    live.choose_file(tmp_path)
    assert {"run.toml", "runs.csv", "error.png"} <= {path.name for path in tmp_path.iterdir()}
    assert live.results.status.text().startswith("Exported")
    live.click(live.results.copy)
    live.wait()
    assert QGuiApplication.clipboard().image().width() > 1000
    QGuiApplication.clipboard().clear()


def test_a_bad_value_is_named_in_place(open_lab):
    live = open_lab()
    live.type(live.form.grid.inputs["alpha"], "0.1, 5")
    assert "not 5" in live.window.problem.text()
    assert not live.window.run_button.isEnabled()


def test_the_form_follows_the_world_that_is_opened(open_lab):
    live = open_lab()
    live.document.open(gridstudio.load("random-walk"))
    live.run()
    assert [row.label for row in live.view.standings] == ["TD(0)", "Monte Carlo prediction"]
    assert live.view.plan.variants[0].parameters["initial_value"] == 0.5
    assert live.results.tabs.name == "error"


def test_a_users_agent_runs_and_its_failure_is_shown(open_lab, monkeypatch):
    live = open_lab("sutton-4x4", [as_algorithm(Wanderer)])
    live.run(2, 3)
    assert live.view.standings[0][:2] == ("Wanderer", 2)
    monkeypatch.setattr(Wanderer, "act", lambda self, state: 1 // 0)
    live.run(2, 3)
    assert "ZeroDivisionError" in live.window.findChild(QMessageBox).text()


def test_rules_are_offered_with_their_parameters_as_they_come_and_go(open_lab):
    rule, edited = load_rule(HOPEFUL), load_rule(HOPEFUL + "    open\n")
    live = open_lab(agents=[rule])
    live.tick("sarsa")
    live.type(live.form.grid.inputs["hope"], "0.2, 0.8")
    live.form.offer_own([rule, edited])
    assert [live.form.items[each].text() for each in live.form.chosen] == [
        "hopeful",
        "hopeful (2)",
        "Q-learning",
    ]
    live.run(3, 6)
    python = gridstudio.compare(
        "cliff-walking", [rule, edited, "q-learning"], 3, episodes=6, alpha=0.5, hope=[0.2, 0.8]
    )
    assert [(row.label, row.scores[0].mean) for row in live.view.standings] == [
        (result.label, result.mean_return) for result in python.results
    ]
    assert live.results.notes.text().startswith("hopeful (2): Line 7 of rule.py cannot be compiled")
    live.form.offer_own([])
    assert "hope" not in live.form.grid.inputs


def test_every_control_is_described(open_lab):
    live = open_lab()
    live.run(2, 3)
    controls = [*live.window.findChildren(QAbstractButton), *live.form.findChildren(QLineEdit)]
    shown = [each for each in controls if each.isVisible()]
    assert len(shown) > 10
    assert all(each.accessibleName() and each.toolTip() for each in shown)


def test_an_export_asks_before_it_replaces_the_users_file(open_lab, tmp_path):
    def answer(text):
        live.click(live.results.export)
        live.choose_file(tmp_path)
        box = next(each for each in live.window.findChildren(QMessageBox) if each.isVisible())
        assert box.text().endswith("results.csv")
        live.click(next(button for button in box.buttons() if button.text() == text))
        live.wait()
        return (tmp_path / "results.csv").read_text()

    (tmp_path / "results.csv").write_text("mine")
    live = open_lab()
    live.run(2, 5)
    assert answer("Cancel") == "mine"
    assert answer("Replace").startswith("algorithm,")


def test_the_plot_is_shaped_for_a_slide(open_lab, qtbot, tmp_path):
    live = open_lab()
    live.run()
    form, table = live.results.plot_form, live.results.table
    live.type(form.title, "<b>$5</b>")
    for field, text in ((form.smooth, "5"), (form.y_ends[0], "-300"), (form.y_ends[1], "0")):
        live.type(field, text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
    tick = QPoint(10, table.visualRect(table.model().index(0, 0)).center().y())
    qtbot.mouseClick(table.viewport(), LEFT, pos=tick)
    live.wait(lambda: len(live.chart.shown) == 1)
    assert (live.chart.title, live.chart.y_range) == ("<b>$5</b>", (-300, 0))
    assert live.results.title.text() == "<b>$5</b>"
    assert "Smoothed over 5 episodes" in live.results.caption.text()
    assert live.chart.shown[0].label == "Q-learning"

    live.type(form.y_ends[1], "-400")
    qtbot.keyClick(form.y_ends[1], Qt.Key.Key_Return)
    assert "smaller number" in form.problem.text()
    live.click(live.results.tabs.buttons["steps"])
    assert (form.y_ends[0].text(), form.problem.text()) == ("", "")
    assert live.chart.y_range != (-300, 0)

    qtbot.keyClick(live.results.plot_size.findChild(QComboBox), Qt.Key.Key_Down)
    qtbot.mouseClick(table.viewport(), LEFT, pos=tick)
    live.wait(lambda: len(live.chart.shown) == 2)
    live.click(live.results.save)
    live.choose_file(tmp_path / "talk.png")
    assert QImage(str(tmp_path / "talk.png")).size().toTuple() == (2400, 1350)


def test_the_books_figures_fit_their_page(open_lab, qtbot):
    window = open_lab().window
    window.resize(1256, 700)
    window.pages.setCurrentIndex(1)
    qtbot.wait(20)
    for button in window.figure_buttons.values():
        assert button.geometry().right() < window.pages.currentWidget().viewport().width()
        for label in button.findChildren(QLabel):
            assert label.height() >= label.heightForWidth(label.width())


def test_a_monkey_at_the_plots_controls_breaks_nothing(open_lab):
    live, chance = open_lab(), random.Random(0)
    live.type(live.form.grid.inputs["alpha"], "0.01, 0.2, 0.3, 0.5, 0.9")
    live.run(runs=2)
    results = live.results
    controls = [*results.plot_form.findChildren(QLineEdit), *results.tabs.buttons.values()]
    for _ in range(120):
        control = chance.choice([*controls, *[results.table] * 5])
        if isinstance(control, QLineEdit):
            live.type(control, chance.choice([*TYPED, "auto", "1e-300", "$"]) or " ")
            live.qtbot.keyClick(control, Qt.Key.Key_Return)
        elif control is results.table:
            spot = QPoint(10, chance.randrange(control.viewport().height()))
            live.qtbot.mouseClick(control.viewport(), LEFT, pos=spot)
        else:
            live.click(control)
        live.wait(lambda: not live.jobs.running)
        results.plot.grab()
    assert live.view.options == live.window.session.options
