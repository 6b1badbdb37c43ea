import pytest

from gridstudio.api import watched_env


@pytest.fixture(autouse=True)
def no_report_at_exit(monkeypatch):
    monkeypatch.setattr(watched_env._Report, "_at_exit", lambda self: None)
