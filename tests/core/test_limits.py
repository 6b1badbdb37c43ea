import pytest

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import check_outcomes, check_size, check_states


@pytest.mark.parametrize(
    ("check", "most"),
    [(check_states, 2**22), (check_outcomes, 2**26), (lambda cols: check_size(1, cols), 2048)],
)
def test_a_limit_is_allowed_and_one_more_is_not(check, most):
    check(most)
    with pytest.raises(LimitError, match="the limit is"):
        check(most + 1)


def test_an_empty_world_is_refused():
    with pytest.raises(InputError, match="at least one row"):
        check_size(0, 3)
