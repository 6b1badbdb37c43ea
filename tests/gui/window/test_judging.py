"""The status line's verdict: on worlds of any size, and without solving anything twice."""

import pytest

from gridstudio.gui.live import analysis
from gridstudio.mdp.solver import optimum
from tests.gui.studio import wait_until


@pytest.fixture
def solved(monkeypatch):
    """The MDPs that reach the solver, each as the bytes that tell it from another."""
    seen, real = [], optimum.find_optimum

    def noting(mdp, *arguments, **options):
        arrays = mdp.next_state, mdp.probability, mdp.reward, mdp.ends
        seen.append((mdp.gamma, *(array.tobytes() for array in arrays)))
        return real(mdp, *arguments, **options)

    monkeypatch.setattr(optimum, "find_optimum", noting)
    return seen


def test_a_look_solves_nothing_twice(studio, solved):
    app = studio("dyna-maze")
    app.choose_algorithm("q-learning")
    app.run(steps=100)
    solved.clear()
    app.keys(".")
    app.settle()
    assert app.window.analysis.assessment.steps == 101
    assert 0 < len(solved) == len(set(solved))


def test_a_predictors_policy_is_solved_once(studio, solved):
    app = studio("frozen-lake-8x8")
    solved.clear()
    app.choose_algorithm("td0")
    app.run(steps=100)
    assert "off the exact ones" in app.verdict
    assert len(solved) == 1


@pytest.mark.parametrize(
    ("algorithm", "words"), [("q-learning", "the best earns"), ("td0", "off the exact ones")]
)
def test_a_large_world_is_judged_at_rest(studio, monkeypatch, algorithm, words):
    monkeypatch.setattr(analysis, "MOST_STATES_JUDGED", 10)
    monkeypatch.setattr(analysis, "_REST_MS", 20)
    app = studio("dyna-maze")
    app.choose_algorithm(algorithm)
    app.run(steps=3000)
    wait_until(lambda: words in app.verdict)
    app.session.start()
    wait_until(lambda: app.main.steps > 3001 and not app.verdict)
    app.session.pause()
    wait_until(lambda: words in app.verdict)
