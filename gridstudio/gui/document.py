"""The world being edited, with its file and its undo history."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gridstudio.world.edits import Edit, Replace, World, apply_edit


class Document(QObject):
    """`world` belongs to the GUI thread and changes in place: hand other threads a copy."""

    edited = Signal(object)  # the Edit just applied, by a tool, a form, undo or redo
    opened = Signal()  # another world took this one's place

    def __init__(self, world: World, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.world = world
        self.path: Path | None = None
        self.undo_stack = QUndoStack(self)
        self.revision = 0  # grows with every change, so that work on a copy can tell it is stale

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    def open(self, world: World, path: Path | None = None) -> None:
        self.world, self.path = world, path
        self.revision += 1
        self.undo_stack.clear()
        self.undo_stack.setClean()  # clearing a stack that is already empty does not
        self.opened.emit()

    def edit(self, edit: Edit, title: str, gesture: object = None) -> None:
        """Apply an edit. Edits in a row with the same `gesture`, as in a drag, undo as one."""
        self.undo_stack.push(_EditCommand(self, edit, title, gesture))

    def disconnect_all(self) -> None:
        """Stop signalling a window that closes. An undo stack signals even as it is destroyed."""
        stack = self.undo_stack
        for signal in (self.edited, self.opened, stack.indexChanged, stack.cleanChanged):
            signal.disconnect()

    def _apply(self, edit: Edit) -> Edit:
        inverse = apply_edit(self.world, edit)
        self.revision += 1
        self.edited.emit(edit)
        return inverse


class _EditCommand(QUndoCommand):
    def __init__(self, document: Document, edit: Edit, title: str, gesture: object) -> None:
        super().__init__(title)
        self._document = document
        self._gesture = gesture
        self._edits = [edit]  # those that the next undo or redo applies, last first

    def id(self) -> int:
        return 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _EditCommand)
        if self._gesture is None or other._gesture is not self._gesture:
            return False
        # Undoing to a whole earlier world makes whatever followed it needless to keep.
        if not isinstance(self._edits[-1], Replace):
            self._edits += other._edits
        return True

    def redo(self) -> None:
        self._edits = [self._document._apply(edit) for edit in reversed(self._edits)]

    undo = redo
