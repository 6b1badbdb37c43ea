"""An array and a file of the same policy are judged alike."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio.api.arguments import to_compiled_world, to_policy
from gridstudio.core.errors import InputError
from gridstudio.files.worlds.world_file import loads
from gridstudio.mdp.policy_validation import check_policy

WORLD = loads("""format = 1
[table]
transitions = [
    ["home", "walk", "stop", 1.0, -3.0],
    ["home", "bus", "work", 1.0, -1.0],
    ["stop", "walk", "work", 1.0, -2.0],
]
""")
COMPILED, _ = to_compiled_world(WORLD)
ENTRY = st.sampled_from([0, 1, 0.5, 0.33, 0.66, 0.67, -0.5, 1.5, 0.9, float("nan")])
ROW = st.sampled_from([(1, 0), (0.33, 0.66)]) | st.tuples(ENTRY, ENTRY)


def read(policy):
    try:
        return COMPILED.policy("file", 0, to_policy(COMPILED, policy)[1])
    except InputError:
        return None


@settings(max_examples=150)
@given(ROW, ROW)
def test_an_array_and_a_file_get_one_verdict(tmp_path_factory, home, stop):
    path = tmp_path_factory.getbasetemp() / "probabilities.csv"
    path.write_text("state,walk,bus\nhome,{},{}\nstop,{},{}\n".format(*home, *stop))
    from_array, from_file = read([home, stop, (0, 0)]), read(path)
    valid = stop == (1, 0) and min(home) >= 0 and abs(sum(home) - 1) < 0.015
    assert (from_array is not None, from_file is not None) == (valid, valid)
    if valid:
        np.testing.assert_allclose(from_array, from_file)
        np.testing.assert_allclose(from_array[0], np.divide(home, sum(home)))


def test_an_action_that_a_state_lacks_is_named():
    with pytest.raises(InputError, match="no action 'bus' in stop"):
        gridstudio.solve(WORLD, policy=[0, 1, 0])


def test_a_stored_policy_may_predate_an_edit_but_must_hold_numbers():
    check_policy(COMPILED.mdp, np.array([[0, 0], [0.5, 0.5], [0, 0]]), stored=True)
    for bad in (np.nan, np.inf, -1):
        with pytest.raises(InputError, match="In state 2"):
            check_policy(COMPILED.mdp, np.array([[1, 0], [1, 0], [bad, 0]]), stored=True)
