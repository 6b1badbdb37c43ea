"""The list of an axis's values that opens from a slice's name in a pane."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.coordinates.slices import value_label
from gridstudio.gui.panes.slicer import Slicer

_MOST_LISTED = 200
_LONGEST = 360  # pixels


def open_slice_menu(pane: QWidget, slicer: Slicer, axis: int, corner: QPoint) -> None:
    if slicer.axes is None or slicer.shown is None:
        return
    menu, now = QMenu(pane), slicer.shown[axis]
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setStyleSheet("QMenu { menu-scrollable: 1 }")
    group = QActionGroup(menu)
    for index in _listed(slicer.slices.values_in_use(axis), now):
        label = value_label(slicer.axes.world, slicer.slices.axes[axis], index)
        label = menu.fontMetrics().elidedText(label, Qt.TextElideMode.ElideMiddle, _LONGEST)
        entry = group.addAction(menu.addAction(label.replace("&", "&&")))
        entry.setCheckable(True)
        entry.setChecked(index == now)
        entry.triggered.connect(partial(_choose, slicer, axis, index))
    menu.addSeparator()
    menu.addAction(f"{tr('Next slice')}\tPgDown", lambda: slicer.turn(1))
    menu.addAction(f"{tr('Previous slice')}\tPgUp", lambda: slicer.turn(-1))
    follows = menu.addAction(tr("Follow the agent when stepping"))
    follows.setCheckable(True)
    follows.setChecked(slicer.follows)
    follows.toggled.connect(partial(setattr, slicer, "follows"))
    menu.popup(corner)


def _choose(slicer: Slicer, axis: int, index: int, checked: bool = True) -> None:
    slicer.choose_value(axis, index)


def _listed(indices: list[int], now: int) -> list[int]:
    """All the values; or of very many, those near the present one and a sample of the rest."""
    if len(indices) <= _MOST_LISTED:
        return indices
    at, half = indices.index(now), _MOST_LISTED // 2
    near = indices[max(at - half // 2, 0) : at + half // 2]
    return sorted({*near, *indices[:: len(indices) // half], indices[-1]})
