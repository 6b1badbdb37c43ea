"""The editor's rows in the table of commands."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gridstudio.core.arrays import Ints
from gridstudio.core.limits import MAX_WIND
from gridstudio.core.text import later, tr
from gridstudio.gui.editor.brush_settings import INKS, MAX_BRUSH
from gridstudio.gui.editor.tools.base import Tool
from gridstudio.gui.shell.commands import Command
from gridstudio.world.cells import COLOURS, DIRECTIONS, MAX_GROUP
from gridstudio.world.edits import pieces

if TYPE_CHECKING:
    from gridstudio.gui.editor.editor import Editor

# By name: the title, the tooltip, the shortcut and the icon.
_LOOKS = {
    "edit.undo": (later("Undo"), later("Take back the last change."), "Ctrl+Z", "undo"),
    "edit.redo": (later("Redo"), later("Make the undone change again."), "Ctrl+Shift+Z", "redo"),
    "edit.cut": (later("Cut"), later("Copy the selection and clear it."), "Ctrl+X", "content-cut"),
    "edit.copy": (
        later("Copy"),
        later("Copy the selection. It pastes into a text editor or a spreadsheet as a map."),
        "Ctrl+C",
        "content-copy",
    ),
    "edit.paste": (
        later("Paste"),
        later("Paste cells, or a map copied from another program."),
        "Ctrl+V",
        "content-paste",
    ),
    "edit.delete": (later("Delete"), later("Clear the selected cells."), "Del", "delete-outline"),
    "edit.select_all": (later("Select all"), later("Select every cell."), "Ctrl+A", "select-all"),
    "edit.deselect": (later("Deselect"), later("Select nothing."), "Ctrl+Shift+A", "select-off"),
    "edit.flip_horizontally": (
        later("Flip horizontally"),
        later("Mirror the selection, left for right."),
        "X",
        "flip-horizontal",
    ),
    "edit.flip_vertically": (
        later("Flip vertically"),
        later("Mirror the selection, top for bottom."),
        "Y",
        "flip-vertical",
    ),
    "edit.rotate_right": (
        later("Rotate right"),
        later("Turn the selection a quarter clockwise."),
        "Z",
        "rotate-right",
    ),
    "edit.rotate_left": (
        later("Rotate left"),
        later("Turn the selection a quarter anticlockwise."),
        "Shift+Z",
        "rotate-left",
    ),
    "tool.larger": (later("Larger brush"), later("Paint a cell wider."), "]", "plus"),
    "tool.smaller": (later("Smaller brush"), later("Paint a cell narrower."), "[", "minus"),
    "cell.turn": (
        later("Next direction or colour"),
        later("Turn the wind or the arrows that you paint, or take the next key or group."),
        "D",
        "rotate-right-variant",
    ),
    "cell.stronger": (later("Stronger wind"), later("Blow a cell further."), "}", "plus"),
    "cell.weaker": (later("Weaker wind"), later("Blow a cell less far."), "{", "minus"),
    "world.resize": (
        later("Resize…"),
        later("Add or remove rows and columns."),
        "Ctrl+Shift+Y",
        "resize",
    ),
    "world.table": (
        later("Edit the table…"),
        later("Edit the states, actions and transitions of a table MDP."),
        "T",
        "table-edit",
    ),
}
_TURNS = {
    "edit.flip_horizontally": pieces.FLIP_ACROSS,
    "edit.flip_vertically": pieces.FLIP_DOWN,
    "edit.rotate_right": pieces.CLOCKWISE,
    "edit.rotate_left": pieces.ANTICLOCKWISE,
}
_LAYER_ICONS = {
    "wind": "weather-windy",
    "reward": "numeric-positive-1",
    "arrows": "arrow-decision-outline",
    "group": "select-group",
}


def editor_commands(editor: "Editor") -> list[Command]:
    return [
        *_edit_commands(editor),
        Command(
            "tool.pointer",
            tr("Inspect"),
            tr("Click a cell to see its numbers. Nothing is painted."),
            "Q",
            editor.stop_painting,
            "cursor-default-outline",
            lambda: editor.on_grid,
            lambda: not editor.painting,
        ),
        *(_tool_command(editor, tool) for tool in editor.tools.values()),
        _stepper(editor, "tool.larger", "size", 1, MAX_BRUSH),
        _stepper(editor, "tool.smaller", "size", -1, MAX_BRUSH),
        *(_ink_command(editor, name) for name in INKS),
        _command("cell.turn", partial(_turn_brush, editor), lambda: editor.on_grid),
        _stepper(editor, "cell.stronger", "wind_strength", 1, MAX_WIND),
        _stepper(editor, "cell.weaker", "wind_strength", -1, MAX_WIND),
        _command("world.resize", editor.open_resize, lambda: editor.on_grid),
        _command("world.table", editor.open_table, lambda: not editor.on_grid),
        *editor.graph.commands(),
    ]


def _command(name: str, run: Callable[[], object], enabled: Callable[[], bool]) -> Command:
    title, tooltip, shortcut, icon = _LOOKS[name]
    return Command(name, tr(title), tr(tooltip), shortcut, run, f"{icon}", enabled)


def _edit_commands(editor: "Editor") -> list[Command]:
    stack, selection = editor.document.undo_stack, editor.selection

    def selected() -> bool:
        return selection.block is not None

    def turn(name: str, turn: Ints) -> None:
        editor.strokes.release()
        selection.turn(tr(_LOOKS[name][0]), turn)

    return [
        _command("edit.undo", editor.undo, lambda: stack.canUndo() or editor.context.changes.busy),
        _command("edit.redo", editor.redo, stack.canRedo),
        _command("edit.cut", editor.cut, selected),
        _command("edit.copy", editor.copy, selected),
        _command("edit.paste", editor.paste, lambda: editor.on_grid),
        _command("edit.delete", lambda: selection.delete(tr("Delete")), selected),
        _command("edit.select_all", editor.select_all, lambda: editor.on_grid),
        _command("edit.deselect", selection.clear, selected),
        *(_command(name, partial(turn, name, _TURNS[name]), selected) for name in _TURNS),
    ]


def _tool_command(editor: "Editor", tool: Tool) -> Command:
    return Command(
        f"tool.{tool.name}",
        tr(tool.title),
        tr(tool.tooltip),
        tool.shortcut,
        partial(editor.choose_tool, tool.name),
        tool.icon,
        enabled=lambda: editor.on_grid,
        checked=lambda: editor.painting and editor.strokes.tool is tool,
    )


def _ink_command(editor: "Editor", name: str) -> Command:
    title, tooltip, shortcut = INKS[name]
    return Command(
        f"cell.{name}",
        tr(title),
        tr(tooltip),
        shortcut,
        partial(editor.choose_ink, name),
        _LAYER_ICONS.get(name, ""),
        enabled=lambda: editor.on_grid,
        checked=lambda: editor.painting and editor.context.brush.name == name,
    )


def _stepper(editor: "Editor", name: str, setting: str, step: int, most: int) -> Command:
    def next_value() -> int:
        return int(getattr(editor.context.brush, setting)) + step

    return _command(
        name,
        lambda: editor.context.set_brush(**{setting: next_value()}),
        lambda: editor.on_grid and 1 <= next_value() <= most,
    )


def _turn_brush(editor: "Editor") -> None:
    brush = editor.context.brush
    if brush.name == "arrows":
        editor.context.set_brush(arrows=int(pieces.turned_arrows(pieces.CLOCKWISE)[brush.arrows]))
    elif brush.name == "group":
        editor.context.set_brush(group=brush.group % MAX_GROUP + 1)
    elif (variants := brush.variants) and variants in (COLOURS, DIRECTIONS):
        following = (getattr(brush, variants.name) + 1) % len(variants.values)
        editor.context.set_brush(**{variants.name: following})
    else:
        turned = pieces.turned_directions(pieces.CLOCKWISE)[brush.wind_direction]
        editor.context.set_brush(wind_direction=int(turned))
