import platform

import gridstudio
from tests.gui.studio import wait_until


def test_the_window_says_that_a_run_may_not_repeat_here(studio, tmp_path, monkeypatch):
    run = gridstudio.train("windy", "q-learning", steps=9, exploration="softmax")
    run.save(tmp_path / "run.gsrun")
    monkeypatch.setattr(platform, "system", lambda: "Another")
    app = studio(path=tmp_path / "run.gsrun")
    wait_until(lambda: app.main.steps == 9)
    app.settle()
    assert "saved on another system" in app.message
