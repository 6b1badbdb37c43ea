"""The window asks where a command would refuse, and only there."""

import gridstudio
from tests.gui.studio import wait_until


def export(app, folder):
    app.keys("Ctrl+E")
    app.choose_file(folder)
    app.settle()


def test_only_a_changed_export_is_asked_about(studio, tmp_path):
    folder = tmp_path / "tables"
    gridstudio.solve("garden").export(folder)
    app = studio("cliff-walking")
    app.run(episodes=2)
    export(app, folder)
    assert not app.question()
    assert not (folder / "values_picked.csv").exists()
    exported = (folder / "q.csv").read_bytes()

    (folder / "q.csv").write_bytes(b"mine")
    export(app, folder)
    wait_until(app.question)
    assert app.question().text().endswith("\n\nq.csv")
    app.answer("Cancel")
    app.activate()
    app.settle()
    assert (folder / "q.csv").read_bytes() == b"mine"

    export(app, folder)
    app.answer("Replace")
    app.settle()
    assert (folder / "q.csv").read_bytes() == exported
