import io
import warnings

import numpy as np
import pytest
from matplotlib import font_manager
from PIL import Image

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.drawing.charts.paper import _CHINESE_FONTS
from gridstudio.drawing.charts.plots import save_plot
from gridstudio.drawing.charts.progress import episode_charts, sweep_charts
from gridstudio.drawing.charts.series import ON_LIGHT
from gridstudio.runs.views import Curve
from tests.experimenting import journals  # noqa: F401

CURVE = Curve(np.arange(1.0, 5), np.array([1, 0.1, 1e-5, 0]), np.array([9.0, 5, 4, 4]))


def save_progress_plot(curves, optimum, path, sweeps=False):
    save_plot(sweep_charts(curves) if sweeps else episode_charts(curves, optimum), path)


@pytest.mark.parametrize(
    ("name", "begins", "sweeps"),
    [("a.PNG", b"\x89PNG", True), ("a.svg", b"<?xml", False), ("a.pdf", b"%PDF", False)],
)
def test_the_suffix_chooses_the_kind(tmp_path, name, begins, sweeps):
    save_progress_plot([("Sarsa", CURVE)], 1.0, tmp_path / name, sweeps)
    assert (tmp_path / name).read_bytes().startswith(begins)


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(InputError, match="must end in"):
        save_progress_plot([("Sarsa", CURVE)], None, tmp_path / "a.jpg")


def test_a_users_name_stays_text(tmp_path):
    save_progress_plot([(r"_mine $\nonsense$", CURVE)], None, tmp_path / "a.svg", sweeps=True)
    assert r"_mine $\nonsense$" in (tmp_path / "a.svg").read_text()


def test_chinese_has_its_glyphs(tmp_path):
    if not set(_CHINESE_FONTS) & set(font_manager.get_font_names()):
        pytest.skip("no Chinese font is installed")
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        save_progress_plot([("悬崖", CURVE)], None, tmp_path / "a.pdf", sweeps=True)
    assert b"Type3" in (tmp_path / "a.pdf").read_bytes()


def test_a_comparison_shows_itself_with_a_colour_for_each_curve():
    comparison = gridstudio.compare("cliff-walking", ["sarsa", "q-learning"], 3, episodes=20)
    picture = Image.open(io.BytesIO(comparison._repr_png_()[0])).convert("RGB")
    colours = {"#{:02x}{:02x}{:02x}".format(*rgb) for _, rgb in picture.getcolors(10**6)}
    assert [colour in colours for colour in ON_LIGHT[:3]] == [True, True, False]
