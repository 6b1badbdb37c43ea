"""Explaining backups that have hundreds of outcomes."""

import numpy as np
import pytest

import gridstudio
from gridstudio.engine.explaining.lines import Term
from gridstudio.gui.debugger.inspector import where_it_leads
from gridstudio.runs.debug.explanation import explain


def worked_out(line):
    words = [repr(each.value) if isinstance(each, Term) else each for each in line.expression]
    return eval(" ".join(words).translate(str.maketrans("×−[]", "*-()")))


@pytest.mark.parametrize("sweep", ["synchronous", "in-place"])
def test_jacks_backup_has_the_likeliest_outcomes_and_adds_up(sweep):
    run = gridstudio.train("jacks-car-rental", "value-iteration", steps=700, sweep=sweep).run
    *actions, last = explain(run).lines
    state, mdp = run.learner.updated_state, run.mdp
    assert len(actions) == 11
    for action, line in enumerate(actions):
        terms = [each for each in line.expression if isinstance(each, Term)]
        chances = sorted(mdp.probability[list(mdp.outcomes(state, action))], reverse=True)
        assert [each.value for each in terms if each.symbol == "p"] == chances[:2]
        assert terms[-1].symbol == f"Σ of {len(chances) - 2} more"
        assert worked_out(line) == pytest.approx(run.learner.action_values[action], rel=1e-12)
    assert worked_out(last) == pytest.approx(run.learner.values[state], rel=1e-12)
    listed = where_it_leads(run.compiled, state, 5).splitlines()[1:]
    assert len(listed) == 12
    assert sum(float(each.split("%")[0]) for each in listed) == pytest.approx(100, abs=0.2)


def test_only_the_states_of_the_episode_wait_for_their_return():
    training = gridstudio.train("blackjack", "mc-control", episodes=50)
    run = training.run
    for _ in range(100):
        run.advance(ticks=1)
        for overlay in run.learner.overlays(None):
            dealers = run.world.coordinates.indices[overlay.states, 1]
            assert len(np.unique(dealers)) <= 1
