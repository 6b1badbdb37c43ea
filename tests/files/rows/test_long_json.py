"""Long JSON is read many tokens at a time, refused early, and can be cancelled."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled, cancellable
from gridstudio.files.rows import nested, printed, source
from gridstudio.files.user_tables import cells
from gridstudio.files.user_tables.reading import looks_like_table

SCALARS = (
    st.none() | st.booleans() | st.integers(-99, 99) | st.floats() | st.text(' a,:"[\\', max_size=3)
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(st.text("a1", max_size=2), inner),
    max_leaves=40,
)


def typed(value):
    if isinstance(value, dict):
        return {key: typed(each) for key, each in value.items()}
    return list(map(typed, value)) if isinstance(value, list) else (type(value), value)


def parsed(text):
    try:
        return typed(printed.read_printed(text))
    except InputError as error:
        return str(error)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(VALUES, max_size=8), st.sampled_from([json.dumps, repr]), st.integers(0, 200))
def test_runs_of_tokens_are_read_as_single_ones_are(value, spell, cut):
    whole = spell(value)
    texts = whole, whole.replace(", ", ","), whole[:cut] + whole[cut + 1 :]
    quickly = list(map(parsed, texts))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(printed, "_PLAIN_RUN", re.compile("(?!)"))
        assert quickly == list(map(parsed, texts))


@pytest.fixture
def long_dict(tmp_path):
    path = tmp_path / "q.json"
    path.write_text(json.dumps({state: [0.5] * 4 for state in range(20_000)}))
    return path


def test_a_dict_with_too_many_keys_is_refused_before_it_is_laid_out(long_dict, monkeypatch):
    monkeypatch.setattr(nested, "_wide", None)
    monkeypatch.setattr(cells, "_SPARE_CELLS", 0)
    with pytest.raises(InputError, match="far more entries"):
        gridstudio.check("cliff-walking", long_dict)


def cancel(share):
    raise Cancelled


def test_laying_a_dict_out_can_be_cancelled(long_dict):
    for sheet in source.text_sheets(long_dict.read_text()):
        with cancellable(cancel), pytest.raises(Cancelled):
            _ = sheet.text


def test_recognising_a_dropped_file_can_be_cancelled_throughout(long_dict):
    shares = []
    looks_like_table(long_dict, gridstudio.load("cliff-walking"), shares.append)
    # It is read as a world, as a table, and for its decimals.
    assert sum(share is not None and share > 0.99 for share in shares) >= 3
