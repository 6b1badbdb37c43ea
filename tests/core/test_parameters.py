import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, parse_all

SHARE = Parameter("lambda", "", "", 0.5, low=0, high=1)
COUNT = Parameter("step_cap", "", "", 3, low=0, high=10**6)
SWITCH = Parameter("gusts", "", "", False)
CHOICE = Parameter("pay", "", "", "arriving", choices={"arriving": "", "leaving": ""})
REWARD = Parameter("goal", "", "", None, optional=True)


@pytest.mark.parametrize(
    ("parameter", "typed", "value"),
    [
        (SHARE, " 1/4 ", 0.25),
        (SHARE, 0.1 + 0.2, 0.1 + 0.2),
        (SHARE, 1, 1.0),
        (COUNT, "1e3", 1000),
        (SWITCH, "Yes", True),
        (SWITCH, 0, False),
        (CHOICE, "LEAVING", "leaving"),
        (REWARD, "unset", None),
        (REWARD, "0", 0.0),
    ],
)
def test_values_as_people_type_them(parameter, typed, value):
    assert repr(parameter.parse(typed)) == repr(value)


@pytest.mark.parametrize(
    ("parameter", "typed", "message"),
    [
        (SHARE, 1.5, "from 0 to 1"),
        (SHARE, "nan", "must be a number"),
        (SHARE, "1/0", "must be a number"),
        (SHARE, None, "must be a number"),
        (COUNT, 2.5, "whole number"),
        (CHOICE, "leving", "Did you mean 'leaving'"),
    ],
)
def test_a_bad_value_is_named(parameter, typed, message):
    with pytest.raises(InputError, match=message):
        parameter.parse(typed)


def test_names_as_python_and_flags_spell_them():
    given = {"lambda_": 1, "Step-Cap": 2}
    assert parse_all([SHARE, COUNT], given, "it") == {"lambda": 1, "step_cap": 2}
    with pytest.raises(InputError, match="Did you mean 'lambda'"):
        parse_all([SHARE, COUNT], {"lamda": 1}, "it")


def test_a_variants_own_parameter_chooses_it_unless_told_otherwise():
    resolve = ALGORITHMS["sarsa"].resolve
    assert resolve({"temperature": 2})["exploration"] == "softmax"
    assert resolve({"temperature": 2, "exploration": "ucb"})["exploration"] == "ucb"
