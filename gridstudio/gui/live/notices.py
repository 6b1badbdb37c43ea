"""The place in the dock for notes, messages and the driving buttons."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.widgets.controls import VerticalScroll
from gridstudio.world.edits import Edit, SetRules


class Notices(VerticalScroll):
    """It wants the height of those of its widgets that are on show, and scrolls with less."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._widgets, page = widgets, QWidget()
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(3)
        for widget in widgets:
            self._column.addWidget(widget)
        self.setWidget(page)

    def heightForWidth(self, width: int) -> int:
        if all(widget.isHidden() for widget in self._widgets):
            return 0
        return self._column.totalHeightForWidth(width)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def explain_new_rules(session: Session, edit: Edit) -> None:
    """Say what becomes of a run whose world gets other rules, since that surprises people."""
    main = session.main
    if isinstance(edit, SetRules) and main and main.ticks:
        words = [tr("It goes on from what it learned under the old rules. Reset begins afresh.")]
        if main.ticks < session.frame.furthest:
            words.append(tr("The later steps are kept under Run > Earlier runs."))
        session.news.emit(" ".join(words))
