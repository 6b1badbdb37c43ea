"""The regret in a bandit's progress plot, against a sum over its pulls."""

import numpy as np
import pytest

from gridstudio.drawing.charts.live import Measure, Plotted, live_chart, measures_of
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.events import EditWorld
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.recording import replayed_course
from gridstudio.runs.run import Run, Until
from gridstudio.world.edits import Replace


def play(history, steps):
    """Return the regret of each of so many more pulls."""
    run, regrets = history.run, []
    for _ in range(steps):
        history.work(Until(steps=run.steps + 1), Pace(0.02))
        means = run.mdp.reward[run.mdp.first[: run.mdp.actions]]
        regrets.append(means.max() - means[run.agent.action])
    return regrets


def rebuild(history, **constants):
    history.change(EditWorld((Replace(history.run.world.with_constants(**constants)),)))


def test_a_bandit_is_plotted_by_reward_and_regret():
    history = History(Run(load_preset("bandit-10"), "ucb"))
    expected = np.cumsum([0, *play(history, 100)])
    learners = [Plotted("", True, history.course)]
    assert measures_of(learners) == [Measure.REGRET, Measure.REWARD]
    assert live_chart(learners, Measure.REGRET, None).series[0].y == pytest.approx(expected)
    assert live_chart(learners, Measure.REWARD, 1.5).level[1] == 1.5


def test_each_pull_is_judged_by_the_bandit_that_it_was_made_on():
    history = History(Run(load_preset("bandit-10"), "thompson"))
    regrets = play(history, 40)
    rebuild(history, seed=3)
    regrets += play(history, 40)
    assert history.course.regrets == pytest.approx(np.cumsum([0, *regrets]))
    assert replayed_course(history.run).regrets == pytest.approx(history.course.regrets)
    history.seek(20)
    rebuild(history, seed=5, arms=4)
    regrets = regrets[:20] + play(history, 30)
    assert history.course.regrets == pytest.approx(np.cumsum([0, *regrets]))
