import sys
import threading

import pytest

from tests.gui.studio import SHARED_THREADS, Studio


@pytest.fixture
def studio(qtbot, tmp_path, monkeypatch):
    """Opens windows. When they have closed, none of their threads may be left."""
    monkeypatch.setenv("GRIDSTUDIO_DATA", str(tmp_path / "data"))
    threads, interval, opened = set(threading.enumerate()), sys.getswitchinterval(), []

    def open_(*arguments, **options):
        opened.append(Studio(*arguments, **options))
        return opened[-1]

    yield open_
    for each in opened:
        each.close()
    sys.setswitchinterval(interval)
    left = set(threading.enumerate()) - threads
    assert {thread.name for thread in left} <= SHARED_THREADS
