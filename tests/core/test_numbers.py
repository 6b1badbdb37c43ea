"""A number is read alike wherever it is typed."""

import csv
import io
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio.core.errors import InputError
from gridstudio.core.numbers import parse_number
from gridstudio.core.parameters import Parameter
from gridstudio.files.rows.columns import read_columns
from gridstudio.files.worlds.world_file import loads
from gridstudio.studies.teaching.answers import bare_number, parse_answer

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def in_csv(*cells, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("x", "y"), *((cell, 0) for cell in cells)])
    (table,) = read_columns(text.getvalue(), ["x", "y"])
    return table.only(table.lines == 2).numbers("x")[0]


def in_world_file(typed):
    return loads(f'format = 1\nmap = "SG"\n[rules]\nstep_reward = "{typed}"').rules.step_reward


READERS = Parameter("x", "", "", 0.0).parse, parse_answer, in_csv, in_world_file


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("−0,25", -0.25),
        ("－１．５", -1.5),
        ("3 / 4", 0.75),
        ("12.5%", 0.125),
        ("0,125", 0.125),
        ("1.250", 1.25),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u00a0234,5", 1234.5),
        ("1,000,000", 1e6),
        ("1E-3", 0.001),
        ("=1/4", 0.25),
    ],
)
def test_every_reader_takes_the_same_spellings(read, typed, number):
    assert read(typed) == number


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("typed", ["1½", "1 1/2", "3²", "1.2.3", "1,2,3", "1/0", "1/2%", "nan"])
def test_no_reader_guesses(read, typed):
    with pytest.raises(InputError, match="number"):
        read(typed)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("typed", ["1,200", "-100,000", "１，２００", "1/1,000"])
def test_every_reader_says_what_is_ambiguous(read, typed):
    with pytest.raises(InputError, match="decimals or for thousands"):
        read(typed)


def test_a_files_other_numbers_say_what_its_marks_mean():
    assert in_csv("1,200", "0,5", separator=";") == in_csv("1.200", "0.5", separator=";") == 1.2
    for cells in (("1.200", "0,5"), ("1.200", "2.345,5"), ("1,200", "2,345.5")):
        with pytest.raises(InputError, match=r"Line 2.*thousands"):
            in_csv(*cells, separator=";")


@given(st.floats(allow_nan=False))
def test_a_float_reads_back_exactly_in_any_spelling(number):
    text = repr(number)
    for typed in (text, text.replace("-", "−"), text.translate(FULL_WIDTH), f" {text.upper()} "):
        assert parse_number(typed) == number
    assert parse_number(text.replace(".", ","), ",") == number


@given(st.integers(-(10**12), 10**12))
def test_grouped_digits_are_never_misread(cents):
    english = f"{cents / 100:,.2f}"
    german = english.translate(str.maketrans(",.", ".,"))
    assert parse_number(english) == parse_number(german) == cents / 100


@given(st.text("0123456789.,/%-−e ½'=", max_size=8))
def test_the_readers_agree_on_any_text(typed):
    def outcome(read, text=typed):
        try:
            return read(text)
        except InputError:
            return None

    first = outcome(READERS[0])
    assert first is None or math.isfinite(first)
    assert outcome(in_csv) == first
    # A student may also write "V = 1.25.", but no number is read as another.
    assert outcome(parse_answer) == outcome(READERS[0], bare_number(typed))
    assert first is None or outcome(parse_answer) == first


def test_a_long_whole_number_keeps_every_digit():
    assert Parameter("seed", "", "", 0).parse(str(2**70 + 1)) == 2**70 + 1
