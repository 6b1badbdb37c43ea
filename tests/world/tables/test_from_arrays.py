import numpy as np
import pytest
from scipy import sparse

from gridstudio import InputError, from_arrays, solve

P = np.array([[[0.1, 0.9, 0], [0.1, 0, 0.9], [0.1, 0, 0.9]], [[1, 0, 0]] * 3])
R = np.array([[0, 0], [0, 1], [4, 2]])
WHOLE_R = np.repeat(R.T[:, :, None], 3, axis=2)
FOREST = [26.244, 29.484, 33.484]


def as_objects(matrices):
    array = np.empty(len(matrices), object)
    array[:] = matrices
    return array


@pytest.mark.parametrize(
    "chances",
    [
        P,
        P.tolist(),
        P.astype(np.float32),
        tuple(P),
        [sparse.csr_matrix(each) for each in P],
        [sparse.lil_array(P[0]), P[1]],
        as_objects([sparse.coo_matrix(each) for each in P]),
    ],
)
@pytest.mark.parametrize(
    "rewards",
    [R, R.tolist(), list(R), sparse.csr_matrix(R), WHOLE_R, list(map(sparse.csr_array, WHOLE_R))],
)
def test_the_toolboxs_forest_in_every_form(chances, rewards):
    assert solve(from_arrays(chances, rewards, 0.9)).values == pytest.approx(FOREST, abs=1e-4)


def test_a_reward_by_state_is_paid_on_leaving_and_absorbing_states_end():
    chain = [[[0, 1, 0], [0, 0, 1], [0, 0, 1]]]
    world = from_arrays(chain, [1, 2, 0], starts=[0.25, 0.75, 0], states=["a", "b", "c"])
    assert world.to_mdp().terminal.tolist() == [False, False, True]
    assert (world.state_names, solve(world).start_value) == (("a", "b", "c"), 2.25)


def test_a_row_of_zeros_or_an_endless_cost_is_a_missing_action():
    chances, rewards = P.copy(), R.astype(float)
    chances[1, 0], rewards[2, 0] = 0, -np.inf
    allowed = from_arrays(chances, rewards, 0.9).to_mdp().allowed
    assert allowed.tolist() == [[True, False], [True, True], [False, True]]


def test_a_large_sparse_world_is_never_dense():
    count = 100_000
    onward = sparse.eye(count, k=1, format="csr")
    world = from_arrays([onward], [-onward])
    assert len(world.transitions) == count - 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((P.transpose(1, 0, 2), R), r"Give P.transpose\(1, 0, 2\)"),
        ((P.transpose(1, 2, 0), R), r"Give P.transpose\(2, 0, 1\)"),
        ((P.transpose(0, 2, 1), R), "Its columns do"),
        ((P[0], R), r"Give \[P\]"),
        ((sparse.csr_matrix(P[0]), R), r"Give \[P\]"),
        ((P, R.T), "Give R.T"),
        ((P, WHOLE_R.transpose(1, 0, 2)), "Give R.transpose"),
        ((P, 1), r"R is \(\)"),
        ((P, None), "R must be an array"),
        ((P / 2, R), r"P\[0\]\[0\] sums to 0.5"),
        ((-P, R), "must hold probabilities"),
        ((P * np.nan, R), "must hold probabilities"),
        ((P * 0, R), "must hold probabilities"),
        ((P, R * np.nan), "Rewards must be numbers"),
        (([P[0], P[1][:2]], R), "differ in shape"),
        (([[[1], [1, 0]]], R), "equal length"),
        (("forest", R), "array of numbers"),
        (([], []), "P is"),
        ((P, R, 2), "gamma must be"),
        ((P, R, 1, [0, 1]), "each of 3 states"),
        ((P, R, 1, 0), "each of 3 states"),
        ((P, R, 1, [0, 0, 0]), "each of 3 states"),
    ],
)
def test_a_fault_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        from_arrays(*arguments)
