"""The constants of a table MDP that code has built, among the world's rules."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.world.edits import Replace
from gridstudio.world.table import TableWorld
from gridstudio.world.table_builder import Builder

# A table with more rows than this is built again only once a slider rests.
_MOST_FOLLOWED = 20_000
_REST_MS = 300


class TableConstants(QWidget):
    """Changing one builds the world again. Once its rows are edited, it has no constants."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._builder: Builder | None = None
        self.form = ParameterForm([])
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.form)
        self._waiting: dict[str, Value] = {}
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._build)
        document.opened.connect(self._waiting.clear)

    def follow(self) -> bool:
        """Show the constants that the world has now, and return whether it has any."""
        world = self._document.world
        built = world.built if isinstance(world, TableWorld) else None
        if not (built and built.constants):
            return False
        if built.builder is not self._builder:
            old, self.form = self.form, ParameterForm(built.builder.constants)
            self._builder = built.builder
            self.form.changed.connect(self._set)
            self._column.replaceWidget(old, self.form)
            old.hide()
            old.deleteLater()
        shown, wanted = self.form.values(), {**built.constants, **self._waiting}
        if changed := {name: wanted[name] for name in shown if wanted[name] != shown[name]}:
            self.form.set_values(changed)
        return True

    def _set(self, name: str, value: Value) -> None:
        self._waiting[name] = value
        if self.form.gesture and len(self._document.world.contents) > _MOST_FOLLOWED:
            self._rest.start()
        else:
            self._build()

    def _build(self) -> None:
        world, changes = self._document.world, dict(self._waiting)
        self._waiting.clear()
        if isinstance(world, TableWorld) and world.built and changes:
            setting = tr(self.form.fields[next(iter(changes))].parameter.label)
            title = tr("Change {setting}", setting=setting)
            self._document.edit(Replace(world.with_constants(**changes)), title, self.form.gesture)
