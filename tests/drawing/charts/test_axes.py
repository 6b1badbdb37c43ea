import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.drawing.charts.axes import Axis


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(-1.2e6, 1e4), "−1M −0.5M 0"),
        (Axis(0, 1.2e6, whole=True), "0 0.5M 1M"),
        (Axis(0, 3100), "0 1,000 2,000 3,000"),
        (Axis(0, 3.1e5), "0 100k 200k 300k"),
        (Axis(0, 2, whole=True), "0 1 2"),
        (Axis(1e6, 1e6 + 2, whole=True), "1,000,000 1,000,001 1,000,002"),
        (Axis(0, 4e111), "0 1e111 2e111 3e111 4e111"),
        (Axis(-8.3, 0.3, log=True), "1e−5 1"),
        (Axis(-1, 0, log=True), "0.1 0.2 0.5 1"),
    ],
)
def test_ticks_are_written_alike_on_every_axis(axis, labels):
    assert [label for _, label in axis.ticks(4)] == labels.split()


@settings(derandomize=True, max_examples=300)
@given(st.floats(-1, 1), st.floats(-8, 1), st.integers(-20, 20), st.floats(0, 20))
def test_a_label_reads_as_its_position(start, width, power, room):
    axis = Axis(start * 10.0**power, (start + 10**width) * 10.0**power)
    ticks, slack = axis.ticks(room), 1e-3 * (axis.high - axis.low)
    assert 2 <= len(ticks) <= max(room, 4) + 1
    for position, label in ticks:
        spelt = {"−": "-", ",": "", "k": "e3", "M": "e6", "G": "e9"}
        assert float(label.translate(str.maketrans(spelt))) == pytest.approx(position, abs=slack)
        assert axis.low - slack <= position <= axis.high + slack
