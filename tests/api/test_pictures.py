import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import gridstudio
from gridstudio import InputError, load
from gridstudio.api.pictures import save_animation, save_picture
from gridstudio.cli.main import main
from gridstudio.core.progress import Cancelled

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def trained():
    return gridstudio.train("sutton-4x4", "q-learning", episodes=20)


def texts(path):
    found = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return [each.text for each in found]


def test_an_svg_holds_the_books_values_and_the_title_as_text(tmp_path):
    save_picture(load("teleport-5x5"), tmp_path / "v.svg", title="<b>悬崖 & $x$")
    found = texts(tmp_path / "v.svg")
    assert "sans-serif" in (tmp_path / "v.svg").read_text("utf-8")
    assert "<b>悬崖&$x$" in "".join(found).replace(" ", "")
    assert {"24.4", "22.0", "11.7"} <= {f"{float(each):.1f}" for each in found if each[0].isdigit()}


@pytest.mark.parametrize("pane", ["world", "values", "q", "all"])
def test_a_png_is_tightly_fitted(pane, trained, tmp_path):
    save_picture(trained.run, tmp_path / "pane.PNG", pane)
    inked = (np.array(Image.open(tmp_path / "pane.PNG").convert("RGB")) != 255).any(axis=-1)
    for along in (inked.any(axis=0), inked.any(axis=1)):
        assert 0 < along.argmax() < 24
        assert 0 < along[::-1].argmax() < 24


def test_a_pdf_has_one_page_and_its_fonts(tmp_path):
    save_picture(load("braised-pork"), tmp_path / "all.pdf", "all")
    data = (tmp_path / "all.pdf").read_bytes()
    assert b"/Count 1" in data
    assert b"/FontFile" in data


def test_an_animation_moves_and_leaves_the_run_alone(trained, tmp_path):
    steps = trained.steps
    save_animation(trained.run, tmp_path / "run.gif", frames=5)
    assert Image.open(tmp_path / "run.gif").n_frames == 5
    assert trained.steps == steps

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        save_animation(trained.run, tmp_path / "other.gif", progress=cancel)
    assert [each.name for each in tmp_path.iterdir()] == ["run.gif"]


def test_a_world_shows_itself_in_a_notebook():
    world = load("cliff-walking")
    width, height = Image.open(io.BytesIO(world._repr_png_())).size
    assert 2 < width / height < 3
    assert len(repr(world)) < 80


@pytest.mark.parametrize(
    ("name", "pane", "message"),
    [
        ("a.jpg", "q", "must end in"),
        ("a.png", "valus", "'values'"),
        ("a.png", "progress", "no prog"),
    ],
)
def test_bad_requests_are_refused(name, pane, message, tmp_path):
    with pytest.raises(InputError, match=message):
        save_picture(load("windy"), tmp_path / name, pane)
    assert not list(tmp_path.iterdir())


def test_the_command_draws_a_recorded_run_as_the_run_itself(trained, tmp_path):
    trained.export(tmp_path)
    live, again = tmp_path / "live.png", tmp_path / "again.png"
    flags = ["--algorithm", "q-learning", "--episodes", "20"]
    assert main(["picture", "sutton-4x4", *flags, "--out", str(live)]) == 0
    assert main(["picture", str(tmp_path / "run.toml"), "--out", str(again)]) == 0
    assert live.read_bytes() == again.read_bytes()
    assert main(["picture", "sutton-4x4", "--out", str(tmp_path / "exact.gif")]) == 2


SCRIPT = """
import threading, gridstudio
world, pictures = gridstudio.load("windy"), []
thread = threading.Thread(target=lambda: pictures.append(world._repr_png_()))
thread.start()
thread.join()
assert pictures == [world._repr_png_()]
from PySide6.QtWidgets import QApplication, QLabel
from gridstudio.drawing.export.offscreen import _PLATFORM  # another platform has other fonts
app = QApplication(["window", "-platform", _PLATFORM])
QLabel("window").show()
assert pictures == [world._repr_png_()]
"""


def test_it_needs_no_display_on_any_thread_and_a_window_can_follow():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-c", SCRIPT], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "thread" not in done.stderr


def words(path):
    return "".join(texts(path)).replace(" ", "")


@pytest.mark.parametrize("pane", ["values", "q", "all"])
@pytest.mark.parametrize(
    ("view", "title"),
    [
        ("exact", "Exact·valuesoftheoptimum"),
        ("error", "Error·againsttheoptimum"),
        ("visits", "·Visits"),
        ("wrong", "Wrongactions·againsttheoptimum"),
    ],
)
def test_a_view_says_what_it_is(view, title, pane, trained, tmp_path):
    trained.picture(tmp_path / "v.svg", pane, view=view)
    assert words(tmp_path / "v.svg").count(title) == (2 if pane == "all" else 1)


def test_views_hold_their_own_numbers(tmp_path):
    def numbers(result, view):
        result.picture(tmp_path / "v.svg", view=view)
        found = " ".join(texts(tmp_path / "v.svg")).replace("− ", "-").replace("−", "-").split()
        return {round(float(each), 1) for each in found if each.lstrip("-")[:1].isdigit()}

    barely = gridstudio.train("teleport-5x5", "q-learning", steps=1, alpha=1e-9)
    assert {24.4, 22.0, 11.7} <= numbers(barely, "exact")
    assert {-24.4, -22.0, -11.7} <= numbers(barely, "error")
    longer = gridstudio.train("teleport-5x5", "q-learning", steps=300)
    assert set(longer.run.learner.visits.sum(axis=1).tolist()) <= numbers(longer, "visits")


def test_the_command_line_draws_a_view(tmp_path):
    out = tmp_path / "v.svg"
    options = ["--algorithm", "sarsa", "--episodes", "5", "--view", "Error", "--out", str(out)]
    assert main(["picture", "sutton-4x4", *options]) == 0
    assert "Error·againstthebestε-greedypolicy,ε=0.1" in words(out)


@pytest.mark.parametrize(
    ("pane", "view", "message"),
    [
        ("values", "error", "nothing to compare"),
        ("q", "visits", "no visits"),
        ("world", "exact", "values and q panes"),
        ("values", "eror", "error"),
    ],
)
def test_a_view_that_cannot_be_drawn_is_refused(pane, view, message, tmp_path):
    with pytest.raises(InputError, match=message):
        save_picture(load("sutton-4x4"), tmp_path / "v.png", pane, view=view)
    assert not list(tmp_path.iterdir())
