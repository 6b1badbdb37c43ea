from PySide6.QtGui import QColor, QImage, QPalette

import gridstudio
from gridstudio.gui.document import Document
from gridstudio.gui.panes.pictures import page_of, save_page
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.panes.views import WorldPane


def test_a_dark_pane_is_saved_and_copied_on_white_as_it_is_zoomed(qtbot, qapp, tmp_path):
    viewport = Viewport(Document(gridstudio.load("four-rooms")))
    pane = WorldPane(viewport)
    qtbot.addWidget(pane)
    pane.setPalette(QPalette(QColor("black")))
    pane.show()
    save_page(page_of(pane), tmp_path / "whole.png")
    qapp.clipboard().setImage(page_of(pane).image())
    saved = QImage(str(tmp_path / "whole.png"))
    assert saved.pixelColor(0, 0) == QColor("white")
    assert qapp.clipboard().image() == saved
    qapp.clipboard().clear()
    viewport.zoom(pane, 4)
    save_page(page_of(pane), tmp_path / "zoomed.svg")
    text = (tmp_path / "zoomed.svg").read_text()
    assert ">6</text>" in text
    assert ">12</text>" not in text
