import pytest

from gridstudio.api.figure import figure_plan
from gridstudio.studies.experiments import scheduler


@pytest.mark.parametrize(
    ("figure", "threads"), [("figure-2.2", 1), ("figure-2.6", 1), ("example-6.6", 8)]
)
def test_only_short_runs_on_redrawn_bandits_get_one(monkeypatch, figure, threads):
    monkeypatch.setattr(scheduler, "cores", lambda: 8)
    assert scheduler._useful_threads(figure_plan(figure)) == threads
