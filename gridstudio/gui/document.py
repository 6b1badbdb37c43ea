"""The world being edited, with its file and its undo history."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gridstudio.world.edits import Edit, Replace, World, apply_edit
from gridstudio.world.table import TableWorld
from gridstudio.world.table_builder import Built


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


class _Rebuild:
    """A `Replace` by a table that code built, without its rows. Jack's car rental has 80 MB."""

    def __init__(self, world: TableWorld, built: Built) -> None:
        self._bare = replace(world, transitions=world.transitions[:0].copy(), origin=None)
        self._builder, self._constants = built.builder, built.constants

    def edit(self) -> Replace:
        built = self._builder.build(self._constants)
        return Replace(replace(self._bare, transitions=built.table.transitions, origin=built))


def _to_keep(edit: Edit) -> Edit | _Rebuild:
    if isinstance(edit, Replace) and isinstance(edit.world, TableWorld) and edit.world.built:
        return _Rebuild(edit.world, edit.world.built)
    return edit


class _EditCommand(QUndoCommand):
    def __init__(self, document: Document, edit: Edit, title: str, gesture: object) -> None:
        super().__init__(title)
        self._document = document
        self._gesture = gesture
        # Those that the next undo or redo applies, last first.
        self._edits: list[Edit | _Rebuild] = [edit]

    def id(self) -> int:
        return 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _EditCommand)
        if self._gesture is None or other._gesture is not self._gesture:
            return False
        # Undoing to a whole earlier world makes whatever followed it needless to keep.
        if not isinstance(self._edits[-1], Replace | _Rebuild):
            self._edits += other._edits
        return True

    def redo(self) -> None:
        edits = (each.edit() if isinstance(each, _Rebuild) else each for each in self._edits[::-1])
        self._edits = [_to_keep(self._document._apply(edit)) for edit in edits]

    undo = redo
