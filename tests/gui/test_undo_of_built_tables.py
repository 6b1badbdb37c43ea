"""The undo history keeps the constants of a built table, and not its rows."""

import gc
import weakref

import gridstudio
from gridstudio.gui.document import Document
from gridstudio.world.edits import Replace


def test_earlier_rows_are_let_go_and_built_again(qtbot):
    document, rows = Document(gridstudio.load("gambler", start="7")), []
    first = document.world.copy()
    for target in (20, 30, 40):
        document.edit(Replace(document.world.with_constants(target=target)), "Change")
        rows.append(weakref.ref(document.world.transitions))
    gc.collect()
    assert [each() is None for each in rows] == [True, True, False]
    last = document.world.copy()
    document.undo_stack.setIndex(0)
    assert document.world == first
    document.undo_stack.setIndex(3)
    assert document.world == last
    assert document.world.constants["target"] == 40
