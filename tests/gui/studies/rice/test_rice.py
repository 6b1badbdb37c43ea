import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.stats import binomtest

from gridstudio.gui.document import Document
from gridstudio.gui.studies.rice.dialog import RiceDialog
from gridstudio.gui.studies.rice.estimator import Rice
from gridstudio.world.edits.tables import first_table
from gridstudio.world.grid import GridWorld


def shape_of(area):
    return np.arange(60).reshape(5, 12) < area


@pytest.mark.parametrize("area", [2, 23, 55])
def test_the_interval_covers_the_true_area_about_95_times_in_100(area):
    estimates = np.array([Rice(shape_of(area), seed, 400).estimate(400) for seed in range(1500)])
    covered = (estimates[:, 1] <= area) & (area <= estimates[:, 2])
    assert covered.mean() == pytest.approx(0.95, abs=0.02)
    assert estimates[:, 0].mean() == pytest.approx(area, abs=0.15)


@pytest.mark.parametrize("area", [0, 23, 60])
@pytest.mark.parametrize("grains", [1, 30, 5000])
def test_the_interval_is_wilsons(area, grains):
    rice = Rice(shape_of(area), 0, grains)
    expected = binomtest(rice.hits(grains), grains).proportion_ci(method="wilson")
    assert rice.estimate(grains)[1:] == pytest.approx(np.multiply(expected, 60), abs=1e-9)


def test_the_dialog_throws_seeded_grains_on_the_painted_cells(qtbot):
    document = Document(GridWorld.from_rows("##.", ".G."))
    dialog = RiceDialog(document)
    dialog.show()
    QTest.mouseClick(dialog.handfuls[2], Qt.MouseButton.LeftButton)
    expected = Rice(np.array([[1, 1, 0], [0, 1, 0]], bool), 0)
    assert dialog.headline.text().startswith(f"{expected.hits(100)} of 100 grains × 6 cells")
    QTest.mouseClick(dialog.pour, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: dialog.grains > 110)
    document.open(first_table())
    assert not dialog.pour.isEnabled()
    dialog.close()
