"""A row of features times weights: right in Python, and with the same bits in a kernel."""

import numba
import numpy as np
import pytest

from gridstudio.engine.approximation.sparse_rows import add_row, row_times
from gridstudio.engine.compiling import sparse_rows_code  # noqa: F401  (it teaches numba)

WEIGHTS = 90


def used(weights, ids, x, amount):
    product = row_times(weights, ids, x)
    add_row(weights, ids, x, amount)
    return product


compiled = numba.njit(used)


@pytest.mark.parametrize("one_id", [True, False])
@pytest.mark.parametrize("one_value", [True, False])
def test_every_form_and_length_of_row(one_id, one_value):
    rng = np.random.default_rng(0)
    for length in range(1, 71):
        weights = rng.normal(size=WEIGHTS) * 10.0 ** rng.integers(-3, 4, WEIGHTS)
        ids = rng.integers(20 if one_id else WEIGHTS, size=1 if one_id else length, dtype=np.uint32)
        x, dense = rng.normal(size=1 if one_value else length), np.zeros(WEIGHTS)
        np.add.at(dense, ids + np.arange(len(x)) if len(ids) == 1 else ids, x)
        plain, quick = weights.copy(), weights.copy()
        product = used(plain, ids, x, 0.3)
        assert product == pytest.approx(weights @ dense, abs=1e-9)
        np.testing.assert_allclose(plain, weights + 0.3 * dense, rtol=1e-12, atol=1e-14)
        assert compiled(quick, ids, x, 0.3) == product
        assert quick.tobytes() == plain.tobytes()
