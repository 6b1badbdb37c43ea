import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.drawing.numbers import MINUS, short_number, tick_label
from gridstudio.drawing.scale import ColourScale, ScaleKind, colour_table

FINITE = st.floats(allow_nan=False, allow_infinity=False)


def scale_of(values, kind=ScaleKind.VALUES):
    scale = ColourScale(kind)
    scale.observe("pane", np.array(values, float))
    return scale


@pytest.mark.parametrize(
    ("value", "width", "text"),
    [
        (-13, 4, "−13"),
        (-12.9999, 4, "−13.0"),
        (-0.0, 4, "0"),
        (0.5, 4, "0.5"),
        (0.8116, 4, "0.812"),
        (-0.04, 3, "−.04"),
        (3e-7, 4, "3e−7"),
        (-3e-7, 3, "≈0"),
        (123456.7, 4, "1.2e5"),
        (np.nan, 4, "±∞"),
    ],
)
def test_numbers_read_as_a_person_would_write_them(value, width, text):
    assert short_number(value, width) == text


@settings(max_examples=600)
@given(st.floats(-1e300, 1e300) | st.floats(-1000, 1000), st.integers(3, 7))
def test_a_number_fits_and_keeps_its_sign_and_size(value, width):
    text = short_number(value, width)
    assert len(text.replace(".", "")) <= width
    if text not in ("≈0", "…"):
        assert float(text.replace(MINUS, "-")) == pytest.approx(value, rel=0.34, abs=0)


def test_one_cliff_does_not_flatten_the_scale_and_the_scale_says_so():
    scale = scale_of([*range(-14, 0), -100])
    assert scale.fraction(-1) - scale.fraction(-14) > 0.8
    assert (scale.cut_below, scale.cut_above, scale.least) == (True, False, -100)


def test_the_first_values_learned_in_a_table_of_zeros_are_no_outliers():
    assert not scale_of([0] * 500 + [0.1, 0.5, 1]).cut_above


def test_wavering_values_leave_the_scale_still_and_shrunken_ones_refit_it():
    scale, ends = scale_of(np.linspace(-10.2, 0, 50)), set()
    for lowest in (-9.8, -10.2, -9.1, -10.1):
        scale.observe("pane", np.linspace(lowest, 0, 50))
        ends.add((scale.low, scale.high))
    assert len(ends) == 1
    scale.observe("pane", np.linspace(-1, 0, 50))
    assert -2 <= scale.low <= -1


def test_a_shared_scale_covers_every_source_until_one_leaves():
    scale = scale_of([0, 1])
    scale.observe("other", np.array([-50.0, -40]))
    assert scale.low <= -50 < 1 <= scale.high
    scale.forget("other")
    assert (scale.low, scale.high) == (0, 1)


def test_no_error_takes_the_middle_colour():
    scale = scale_of([-1, 0, 7], ScaleKind.DIVERGING)
    assert scale.colours(np.zeros(1))[0] == colour_table(ScaleKind.DIVERGING)[127] == 0xFFF7F7F7


def test_counts_are_logarithmic():
    assert scale_of([1, 10_000], ScaleKind.COUNTS).fraction(100) == pytest.approx(0.5)


@pytest.mark.filterwarnings("error")
@settings(max_examples=300)
@given(st.lists(FINITE, min_size=1, max_size=20), st.sampled_from(ScaleKind))
def test_any_values_give_an_ordered_scale_with_distinct_labels(values, kind):
    scale = scale_of(values, kind)
    fractions = scale.fractions(np.sort(values))
    assert scale.low < scale.high
    assert (np.diff([0, *fractions, 1 + 1e-12]) >= 0).all()
    assert tick_label(scale.low) != tick_label(scale.high)
    assert scale.colours(np.array(values)).all()
