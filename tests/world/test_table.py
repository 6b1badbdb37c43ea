import pytest

from gridstudio.core.errors import InputError
from tests.algorithms.samples import table


def test_states_may_lack_actions_and_one_with_none_is_terminal():
    mdp = table(("a", "x", "b", 1, 2), ("b", "y", "end", 1, 3), ("a", "y", "a", 1, 0)).to_mdp()
    assert mdp.allowed[:2].tolist() == [[True, True], [False, True]]
    assert mdp.terminal.tolist() == [False, False, True]
    assert mdp.starts.tolist() == [0, 1]
    (last,) = mdp.outcomes(1, 1)
    assert (mdp.next_state[last], mdp.reward[last], mdp.ends[last]) == (2, 3, True)


def test_thirds_as_people_write_them_are_scaled_and_zeros_dropped():
    rows = [("a", "x", onward, 0.333, 0) for onward in "bcd"]
    mdp = table(*rows, ("a", "x", "e", 0, 0)).to_mdp()
    assert mdp.probability[mdp.outcomes(0, 0)] == pytest.approx([1 / 3] * 3, abs=1e-15)


@pytest.mark.parametrize("chances", [(0.5, 0.4), (1.5, -0.5), (0, 0), (float("nan"), 1)])
def test_wrong_probabilities_are_named(chances):
    world = table(*(("home", "go", "end", chance, 0) for chance in chances))
    with pytest.raises(InputError, match="'go' in 'home'"):
        world.to_mdp()
