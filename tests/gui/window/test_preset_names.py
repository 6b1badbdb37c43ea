"""A preset's states and actions are shown translated, and stored in English."""

import pytest

from gridstudio import solve
from gridstudio.core import text
from gridstudio.files.worlds.presets import PRESETS, load_preset
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.gui.editor.table_editor import TableEditor
from gridstudio.world.edits import tables
from gridstudio.world.preset_names import NAMES_BY_TITLE
from tests.drawing.graph.mdps import table
from tests.gui.window.test_language import texts_of

NAMES = NAMES_BY_TITLE["Braised pork"]


@pytest.fixture(autouse=True)
def _shouting(monkeypatch):
    """A language in which the names, and a word that a user might choose, are in capitals."""
    monkeypatch.setattr(text, "_translate", lambda t: t.upper() if t in {*NAMES, "Start"} else t)


def test_every_name_in_a_preset_is_listed_for_translation():
    for world in (world for world in map(load_preset, PRESETS) if not world.has_map):
        names = [*world.state_names, *world.actions]
        if world.coordinates:
            for axis in filter(None, (*world.coordinates.axes, world.coordinates.action_axis)):
                names += [axis.name, *map(str, axis.values)]
        words = {name for name in names if name[1:] and name[:2].isalpha()}
        assert NAMES_BY_TITLE[world.name] == words


def test_a_user_s_own_names_are_never_translated():
    own = table([("hungry", "read", "full", 1, 0)])
    assert (own.state_label(0), own.action_label(0)) == ("hungry", "read")
    saved = loads(dumps(tables.renamed(load_preset("braised-pork"), "state", 0, "Start")))
    assert [saved.state_label(0), saved.state_label(1)] == ["Start", "NOT HUNGRY"]
    assert saved.state_names[1] == "not hungry"


def test_the_window_shows_them_translated_and_exports_them_in_english(studio, tmp_path):
    app = studio("braised-pork")
    app.choose_algorithm("q-learning")
    app.run(steps=30)
    app.window.side.inspect(0)
    app.keys("T")
    app.settle()
    shown = [str(each) for widget in app.window.findChildren(object) for each in texts_of(widget)]
    assert not [each for each in shown if "hungry" in each or "eat vegetables" in each]
    assert any("NOT HUNGRY" in each for each in shown)
    diagram = app.pane_area.world_pane.graph_nodes().diagram
    names = diagram.inner_names or [label.lines for label in diagram.names]
    assert names[0] == ("HUNGRY",)
    model = app.window.findChild(TableEditor).transitions.model()
    model.setData(model.index(0, 2), "FULL")
    assert app.document.world.transitions["next_state"][0] == 2
    assert len(app.document.world.state_names) == 5

    solve(app.document.world).export(tmp_path / "out")
    assert "not hungry" in (tmp_path / "out" / "q.csv").read_text()
    assert "HUNGRY" not in (tmp_path / "out" / "q.csv").read_text()
