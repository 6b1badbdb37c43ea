import pytest

from gridstudio.core.errors import InputError
from gridstudio.files.toml_text import field


def test_a_boolean_is_a_value_but_no_whole_number():
    assert field({"on": True}, "on", object) is True
    with pytest.raises(InputError, match="'on'"):
        field({"on": True}, "on", int)
