"""The quick way to draw among equal chances gives what the general one does."""

from types import SimpleNamespace

import numpy as np
import pytest

from gridstudio.engine.parts import random_numbers
from gridstudio.engine.parts.random_numbers import can_draw_evenly, draw, draw_evenly
from gridstudio.runs.events import SetParameters
from gridstudio.runs.run import Run
from tests.algorithms.samples import grid, random_table


@pytest.mark.parametrize("count", [*filter(can_draw_evenly, range(1, 66)), 999, 1024])
def test_an_even_draw_is_the_general_one_on_both_sides_of_each_border(count, monkeypatch):
    monkeypatch.setattr(random_numbers, "random_bits", lambda stream: stream.bits)
    chances = [1 / count] * count
    for border in {*range(count)[:: 1 + count // 66], count - 1, count}:
        for high in np.clip((border << 32) // count + np.arange(-1, 2), 0, 2**32 - 1).tolist():
            stream = SimpleNamespace(bits=np.uint64(high << 32 | 12345))
            assert draw_evenly(stream, count) == draw(stream, chances, 0, count)


@pytest.mark.parametrize("moves", ["four", "four+stay"])
def test_a_run_draws_evenly_only_while_its_policy_is_even(moves):
    run = Run(grid("S..", "..G", moves=moves), "td0")
    start = run.checkpoint()
    assert run.learner.acts_evenly
    run.advance(10)
    run.change(SetParameters({**run.parameters, "policy": "optimal"}))
    assert not run.learner.acts_evenly
    run.restore(start)
    assert run.learner.acts_evenly


def test_it_does_not_where_a_state_lacks_an_action():
    run = Run(random_table(1), "td0")
    assert not run.mdp.allowed[run.mdp.playing].all()
    assert not run.learner.acts_evenly
