"""The head of one item in a form's list: a choice, a fact or a condition."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFormLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.files.lessons.manuscript import Key
from gridstudio.gui.teaching.writing.fields import Desk, side_by_side
from gridstudio.gui.widgets.controls import tool_button


def add_item(
    rows: QFormLayout, desk: Desk, key: Key, title: QWidget, removal: str, removable: bool = True
) -> None:
    """Add a rule, a title, and a button that takes the item out of the draft."""

    def remove() -> None:
        is_last = len(desk.draft.get(key[:-1])) == 1
        desk.draft.set(key[:-1] if is_last else key, None)

    rule = QWidget(autoFillBackground=True)
    rule.setBackgroundRole(QPalette.ColorRole.Mid)
    rule.setFixedHeight(1)
    rows.addRow(rule)
    button = tool_button("close", removal, tr("Undo brings it back."), remove)
    button.setEnabled(removable)
    rows.addRow(side_by_side(title, button))
