import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLineEdit, QMessageBox

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.studies.experiments.window import ExperimentWindow
from gridstudio.runs.agents.algorithm import as_algorithm
from gridstudio.studies.experiments.record import Detail
from tests.experimenting import Wanderer, journals  # noqa: F401

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # a kernel may have to compile


class Lab:
    def __init__(self, qtbot, world, agents):
        self.qtbot, self.jobs = qtbot, Jobs()
        self.document = Document(gridstudio.load(world))
        self.window = ExperimentWindow(self.document, self.jobs, None, agents)
        self.form, self.results = self.window.form, self.window.results
        qtbot.addWidget(self.window)
        self.window.show()

    @property
    def view(self):
        return self.window.session.view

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
        labs.append(Lab(qtbot, world, agents))
        return labs[-1]

    yield open_lab
    for lab in labs:
        lab.jobs.close()


def test_a_grid_gives_the_numbers_of_python_and_any_run_opens(open_lab, qtbot):
    lab = open_lab()
    lab.tick("sarsa")
    lab.tick("expected-sarsa")
    lab.type(lab.form.grid.inputs["alpha"], "0.2, 0.6")
    lab.run()
    algorithms = ["expected-sarsa", "q-learning"]
    python = gridstudio.compare("cliff-walking", algorithms, 5, episodes=20, alpha=[0.2, 0.6])
    assert [row.scores[0].mean for row in lab.view.standings] == [
        result.mean_return for result in python.results
    ]
    assert len(lab.results.plot.drawn) == 4

    table = lab.results.table
    spot = table.visualRect(table.model().index(2, 0)).center()
    qtbot.mouseClick(table.viewport(), LEFT, pos=spot)
    lab.type(lab.results.run_number, "4")
    with qtbot.waitSignal(lab.window.run_chosen) as chosen:
        lab.click(lab.results.open)
    run, until = chosen.args[0]
    assert (run.ticks, run.seed, run.algorithm.name) == (0, 3, "q-learning")
    run.run_until(until)
    assert run.steps == python.records.records[2]["steps"][3]


def test_errors_are_measured_when_their_plot_is_chosen(open_lab):
    lab = open_lab()
    lab.run()
    assert lab.view.counts[Detail.ERRORS] == 0
    lab.click(lab.results.tabs.buttons["error"])
    lab.wait()
    assert lab.view.counts[Detail.ERRORS] == 10
    assert lab.results.plot.drawn[0].y.mean[0] > 5
    lab.click(lab.results.tabs.buttons["parameters"])
    assert lab.results.plot.chart.x_names == ("Sarsa", "Q-learning")


def test_curves_fill_in_and_it_can_be_cancelled_resumed_and_closed(open_lab, journals):  # noqa: F811
    def played():
        return lab.view.counts[Detail.TOTALS] if lab.view else 0

    lab = open_lab()
    lab.size(4000, 50000)
    lab.click(lab.window.run_button)
    lab.wait(lambda: bool(lab.results.plot.drawn))
    lab.click(lab.results.cancel)
    lab.wait()
    stopped = played()
    assert 0 < stopped < 8000
    assert not lab.results.export.isEnabled()
    lab.click(lab.results.resume)
    lab.wait(lambda: played() > stopped)
    lab.window.close()
    lab.wait()
    assert not [each for each in threading.enumerate() if each.name.startswith("gridstudio-exp")]
    (journal,) = journals.iterdir()
    assert journal.stat().st_size > played() * 12_000


def test_one_click_runs_a_figure(open_lab, qtbot):
    lab = open_lab()
    bar = lab.window.pages.tabBar()
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(1).center())
    lab.click(lab.window.figure_buttons["example-6.5"])
    lab.wait()
    assert lab.results.title.text().startswith("Example 6.5")
    assert lab.results.plot.drawn[0].y.mean[-1] == pytest.approx(160, abs=4)


def test_export_save_and_copy(open_lab, tmp_path):
    lab = open_lab()
    lab.run(2, 5)
    lab.click(lab.results.save)
    lab.choose_file(tmp_path / "mine.pdf")
    assert (tmp_path / "mine.pdf").read_bytes().startswith(b"%PDF")
    lab.click(lab.results.export)
    lab.choose_file(tmp_path)
    assert {"run.toml", "runs.csv", "error.png"} <= {path.name for path in tmp_path.iterdir()}
    assert lab.results.status.text().startswith("Exported")
    lab.click(lab.results.copy)
    lab.wait()
    assert QGuiApplication.clipboard().image().width() > 1000
    QGuiApplication.clipboard().clear()


def test_a_bad_value_is_named_in_place(open_lab):
    lab = open_lab()
    lab.type(lab.form.grid.inputs["alpha"], "0.1, 5")
    assert "not 5" in lab.window.problem.text()
    assert not lab.window.run_button.isEnabled()


def test_the_form_follows_the_world_that_is_opened(open_lab):
    lab = open_lab()
    lab.document.open(gridstudio.load("random-walk"))
    lab.run()
    assert [row.label for row in lab.view.standings] == ["TD(0)", "Monte Carlo prediction"]
    assert lab.view.plan.variants[0].parameters["initial_value"] == 0.5
    assert lab.results.tabs.name == "error"


def test_a_users_agent_runs_and_its_failure_is_shown(open_lab, monkeypatch):
    lab = open_lab("sutton-4x4", [as_algorithm(Wanderer)])
    lab.run(2, 3)
    assert lab.view.standings[0][:2] == ("Wanderer", 2)
    monkeypatch.setattr(Wanderer, "act", lambda self, state: 1 // 0)
    lab.run(2, 3)
    assert "ZeroDivisionError" in lab.window.findChild(QMessageBox).text()


def test_every_control_is_described(open_lab):
    lab = open_lab()
    lab.run(2, 3)
    controls = [*lab.window.findChildren(QAbstractButton), *lab.form.findChildren(QLineEdit)]
    shown = [each for each in controls if each.isVisible()]
    assert len(shown) > 10
    assert all(each.accessibleName() and each.toolTip() for each in shown)


def test_an_export_asks_before_it_replaces_the_users_file(open_lab, tmp_path):
    def answer(text):
        lab.click(lab.results.export)
        lab.choose_file(tmp_path)
        box = next(each for each in lab.window.findChildren(QMessageBox) if each.isVisible())
        assert box.text().endswith("results.csv")
        lab.click(next(button for button in box.buttons() if button.text() == text))
        lab.wait()
        return (tmp_path / "results.csv").read_text()

    (tmp_path / "results.csv").write_text("mine")
    lab = open_lab()
    lab.run(2, 5)
    assert answer("Cancel") == "mine"
    assert answer("Replace").startswith("algorithm,")
