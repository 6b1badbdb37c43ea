"""The panel of tools and inks."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.limits import MAX_WIND
from gridstudio.core.text import tr
from gridstudio.drawing.grid.icons import cell_icon
from gridstudio.gui.editor.brush_settings import INKS, MAX_BRUSH
from gridstudio.gui.editor.direction_pad import DirectionPad
from gridstudio.gui.editor.editor import Editor
from gridstudio.gui.editor.graph_editor import GRAPH_HINT
from gridstudio.gui.shell.theme import changes_style, icon, is_dark
from gridstudio.gui.widgets.controls import VerticalScroll, describe, heading_label, quiet_label
from gridstudio.runs.live.setup import Setup
from gridstudio.world.cells import (
    COLOUR_NAMES,
    COLOURS,
    DIRECTIONS,
    MAX_GROUP,
    MAX_START_WEIGHT,
    WEIGHTS,
    Kind,
)
from gridstudio.world.moves import OFFSETS

_ON_TABLES = ("add_state", "add_transition", "arrange", "table")
_ON_SELECTION = ("flip_horizontally", "flip_vertically", "rotate_left", "rotate_right")
_COLUMNS = 4


class Palette(VerticalScroll):
    """The buttons for tools and inks. It scrolls only where the window is too low for it."""

    def __init__(self, editor: Editor, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._editor, self._graph_drawn, self._groups_offered = editor, True, False
        self._commands = {command.id: command for command in editor.commands()}
        self.buttons: dict[str, QToolButton] = {}
        self.size_box = self._number("size", MAX_BRUSH, tr("Size"), tr("The width, in cells."))
        self.strength_box = self._number(
            "wind_strength",
            MAX_WIND,
            tr("Strength"),
            tr("How many cells the wind blows the agent."),
        )
        self.group_box = self._number("group", MAX_GROUP, tr("Group"), tr(INKS["group"][1]))
        self.weight_box = describe(
            QSpinBox(minimum=1, maximum=MAX_START_WEIGHT),
            tr("Weight"),
            tr("A start of weight 3 is chosen three times as often as one of weight 1."),
        )
        self.weight_box.valueChanged.connect(
            lambda weight: self._set_brush(WEIGHTS.name, WEIGHTS.values.index(weight))
        )
        self.colour_buttons = [self._colour_button(colour) for colour in range(len(COLOUR_NAMES))]
        self._pictured: dict[QToolButton, tuple[Kind, bool, int]] = {}
        self.pad = DirectionPad()
        self.pad.clicked.connect(self._choose_direction)
        tools = _icon_grid([self._button(f"tool.{name}") for name in editor.tools])
        self._sizing = _labelled(self.size_box)
        self._turning = _icon_grid([self._button(f"edit.{name}") for name in _ON_SELECTION])
        inks = [self._button(f"cell.{name}", titled=True) for name in INKS]
        self._blowing = _labelled(self.strength_box)
        self._weighing = _labelled(self.weight_box)
        self._grouping = _labelled(self.group_box)
        self._colouring = _icon_grid(self.colour_buttons)
        self._chosen, self._hint = heading_label(""), quiet_label("")
        self._grid_part = _column(
            [self._button("tool.pointer", titled=True)],
            [quiet_label(tr("Tools")), tools, self._sizing, self._turning],
            [quiet_label(tr("Cells")), *inks],
            [self._chosen, self.pad, self._blowing, self._weighing, self._colouring],
            [self._grouping, self._hint],
        )
        self._graph_hint = quiet_label(tr(GRAPH_HINT))
        self._table_part = _column(
            [self._button(f"world.{name}", titled=True) for name in _ON_TABLES],
            [self._graph_hint],
        )
        content = QWidget()
        layout = QVBoxLayout(content)
        layout.setContentsMargins(8, 6, 2, 0)
        layout.addWidget(self._grid_part)
        layout.addWidget(self._table_part)
        layout.addStretch()
        self.setWidget(content)
        editor.changed.connect(self._refresh)
        self._restyle()
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event) and self.widget():
            self._restyle()
        super().changeEvent(event)

    def _button(self, name: str, titled: bool = False) -> QToolButton:
        command = self._commands[name]
        button = self.buttons[name] = QToolButton(autoRaise=True)
        button.setText(f" {command.title}")
        keys = QKeySequence(command.shortcut).toString(QKeySequence.SequenceFormat.NativeText)
        describe(button, command.title, f"{command.title} ({keys})\n{command.tooltip}")
        button.setCheckable(command.checked is not None)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        if command.icon:
            button.setIcon(icon(command.icon))
        if titled:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.clicked.connect(lambda: command.run())
        return button

    def _colour_button(self, colour: int) -> QToolButton:
        name = tr(COLOUR_NAMES[colour])
        button = describe(QToolButton(autoRaise=True), name, name)
        button.setCheckable(True)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.clicked.connect(lambda: self._set_brush(COLOURS.name, colour))
        return button

    def _number(self, setting: str, most: int, name: str, tooltip: str) -> QSpinBox:
        box = describe(QSpinBox(minimum=1, maximum=most), name, tooltip)
        box.valueChanged.connect(partial(self._set_brush, setting))
        return box

    def _set_brush(self, setting: str, value: int) -> None:
        self._editor.context.set_brush(**{setting: value})

    def _choose_direction(self, direction: int) -> None:
        brush = self._editor.context.brush
        if brush.name == "wind":
            self._set_brush("wind_direction", direction)
        elif brush.variants is DIRECTIONS:
            self._set_brush(DIRECTIONS.name, direction)
        else:
            self._set_brush("arrows", brush.arrows ^ (1 << direction))

    def _restyle(self) -> None:
        side = round(self.fontMetrics().height() * 1.2)
        for button in (*self.buttons.values(), *self.colour_buttons):
            button.setIconSize(QSize(side, side))
        self._picture_cells()
        self._fit_width()

    def _picture_cells(self) -> None:
        """Show on each button the cell that it paints, in the brush's colour or direction."""
        brush, dark = self._editor.context.brush, is_dark(self)
        wanted = {
            self.buttons[f"cell.{kind.traits.name}"]: (kind, dark, brush.variant_for(kind))
            for kind in Kind
        }
        coloured = Kind.DOOR if brush.kind is Kind.DOOR else Kind.KEY
        wanted |= {button: (coloured, dark, at) for at, button in enumerate(self.colour_buttons)}
        for button, picture in wanted.items():
            if self._pictured.get(button) != picture:
                button.setIcon(cell_icon(*picture))
        self._pictured = wanted

    def _fit_width(self) -> None:
        part = self._grid_part if self._editor.on_grid else self._table_part
        side = round(self.fontMetrics().height() * 1.2)
        widest = max(button.sizeHint().width() for button in part.findChildren(QToolButton))
        margins = 10 + self.verticalScrollBar().sizeHint().width()
        self.setFixedWidth(max(widest, _COLUMNS * (side + 9)) + margins)

    def set_graph_drawn(self, drawn: bool) -> None:
        """Say whether a table MDP is on show as its graph, which alone can be dragged."""
        self._graph_drawn = drawn
        self._refresh()

    def follow_setups(self, setups: Sequence[Setup]) -> None:
        """Keep the brush for groups out of sight until a learner uses them."""
        chosen = (each.algorithm.representation(each.parameters) for each in setups)
        self._groups_offered = any(each.features == "groups" for each in chosen)
        self._refresh()

    def _refresh(self) -> None:
        editor, brush = self._editor, self._editor.context.brush
        for name, button in self.buttons.items():
            command = self._commands[name]
            button.setEnabled(command.enabled())
            button.setChecked(bool(command.checked and command.checked()))
        self._grid_part.setVisible(editor.on_grid)
        self._table_part.setVisible(not editor.on_grid)
        self._fit_width()
        if not editor.on_grid:
            drawn = self._graph_drawn and self.buttons["world.add_state"].isEnabled()
            self._graph_hint.setVisible(drawn)
            return
        for box, value in (
            (self.size_box, brush.size),
            (self.group_box, brush.group),
            (self.strength_box, brush.wind_strength),
            (self.weight_box, int(WEIGHTS.values[brush.weight])),
        ):
            with QSignalBlocker(box):
                box.setValue(value)
        selecting = editor.painting and editor.strokes.tool.name == "select"
        ink = brush.name if editor.painting else ""
        self._sizing.setVisible(not selecting)
        self._turning.setVisible(selecting)
        self._sizing.setEnabled(editor.painting and editor.strokes.tool.sized)
        self._blowing.setVisible(ink == "wind")
        self._grouping.setVisible(ink == "group")
        self.buttons["cell.group"].setVisible(self._groups_offered or ink == "group")
        variants = brush.variants if ink else None
        self._weighing.setVisible(variants is WEIGHTS)
        self._colouring.setVisible(variants is COLOURS)
        for colour, button in enumerate(self.colour_buttons):
            button.setChecked(colour == brush.colour)
        self._picture_cells()
        self.pad.setVisible(ink in ("wind", "arrows") or variants is DIRECTIONS)
        self._hint.setVisible(ink in ("teleport", "reward"))
        self._hint.setText(tr(INKS[brush.name][1]))
        options = self.pad, self._weighing, self._colouring
        self._chosen.setText(tr(INKS[brush.name][0]))
        self._chosen.setVisible(not all(each.isHidden() for each in options))
        if brush.name == "wind":
            self.pad.show_state([brush.wind_direction], range(4))
        elif brush.variants is DIRECTIONS:
            self.pad.show_state([brush.direction], range(4))
        else:
            chosen = [way for way in range(len(OFFSETS)) if brush.arrows >> way & 1]
            self.pad.show_state(chosen, {*editor.context.world.directions, *chosen})


def _icon_grid(buttons: Sequence[QToolButton]) -> QWidget:
    panel = QWidget()
    grid = QGridLayout(panel)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(2)
    for index, button in enumerate(buttons):
        grid.addWidget(button, *divmod(index, _COLUMNS))
    return panel


def _labelled(box: QSpinBox) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(4, 2, 0, 2)
    layout.addWidget(QLabel(box.accessibleName()), 1)
    layout.addWidget(box)
    return row


def _column(*groups: Sequence[QWidget]) -> QWidget:
    panel = QWidget()
    layout = QVBoxLayout(panel)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(1)
    for group in groups:
        for widget in group:
            layout.addWidget(widget)
        layout.addSpacing(3)
    return panel
