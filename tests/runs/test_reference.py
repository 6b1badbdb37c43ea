import pytest

from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs import views
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run


def test_a_converged_on_policy_learner_has_no_error_left():
    run = Run(load_preset("cliff-walking"), "expected-sarsa", {"alpha": 1})
    run.advance(episodes=20_000)
    limit = reference(run.compiled, run.algorithm, run.config)
    assert views.all_tables(run).values[36] == pytest.approx(limit.values[36], abs=1e-3)
    assert limit.exact.values[36] == pytest.approx(-20.71, abs=0.005)
