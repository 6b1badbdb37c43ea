import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstudio.drawing.numbers import MINUS, common_format
from gridstudio.drawing.scale import ColourScale, Outlook, ScaleKind, colour_table

# Viénot, Brettel and Mollon's views of linear RGB without red cones, and without green ones.
PROTAN = np.array([[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]])
DEUTAN = np.array([[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]])


def rgb(colours):
    return (np.asarray(colours)[..., None] >> np.array([16, 8, 0]) & 255).astype(float)


def scale_of(values, outlook=None):
    scale = ColourScale()
    scale.observe("pane", np.array(values, float), outlook)
    return scale


@pytest.mark.filterwarnings("error")
@given(
    st.lists(st.lists(st.floats(-1e15, 1e15), min_size=1, max_size=9), min_size=1, max_size=4),
    st.sampled_from([None, 0.0, -20.0, 3.0]),
    st.booleans(),
)
def test_zero_keeps_its_colour_and_each_sign_its_side(frames, limit, dark):
    scale, table = ColourScale(), colour_table(ScaleKind.VALUES, dark)
    for values in frames:
        scale.observe("pane", np.array(values), Outlook(-10, 10, limit))
        assert scale.colours(np.zeros(1), dark)[0] == table[127]
        for value, colour in zip(values, scale.colours(np.array(values), dark), strict=True):
            assert colour in (table[:128] if value < 0 else table[127:])


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("eyes", [np.eye(3), PROTAN, DEUTAN])
def test_any_eyes_tell_the_signs_apart_and_see_each_side_as_a_slope(dark, eyes):
    seen = ((rgb(colour_table(ScaleKind.VALUES, dark)) / 255) ** 2.2 @ eyes.T).clip(0) ** (1 / 2.2)
    below, above = seen[127::-1][::16], seen[127:][::16]
    assert np.linalg.norm(below[2:, None] - above[2:], axis=-1).min() > 0.15
    for side in (below, above):
        assert (np.diff(side @ (0.21, 0.72, 0.07)) * (1 if dark else -1) > 0).all()


@pytest.mark.parametrize(("step", "goal"), [(-1, 10), (0, 1)])
def test_discounted_values_still_slope_a_hundred_steps_from_the_goal(step, goal):
    left = 0.95 ** np.arange(110)
    values = step * (1 - left) / 0.05 + goal * left
    colours = rgb(scale_of(values, Outlook(10 * step, goal, step / 0.05)).colours(values))
    assert np.linalg.norm(colours[10:100] - colours[20:110], axis=1).min() > 6


def test_the_scale_follows_learning_in_small_steps_and_not_at_all_at_first():
    scale, ends = ColourScale(), []
    for lowest in np.linspace(-0.1, -300, 3000):
        scale.observe("pane", np.linspace(lowest, 0, 20), Outlook(-10, 10))
        ends.append(scale.low)
    assert set(ends[:95]) == {-10}
    assert 1 <= min(np.divide(ends[1:], ends[:-1])) <= max(np.divide(ends[1:], ends[:-1])) < 1.34


def test_a_locked_scale_gives_every_value_the_same_colour_as_before():
    scale, probes = scale_of(np.linspace(-19, 8, 40), Outlook(-10, 10, -20)), np.arange(-30.0, 30)
    before, scale.locked = scale.colours(probes), True
    scale.observe("pane", np.array([-5000.0, 3, 900]), Outlook())
    scale.reset()
    assert (scale.colours(probes) == before).all()
    assert (scale.cut_below, scale.cut_above) == (True, True)
    scale.locked = False
    scale.reset()
    assert scale.low <= -5000


def test_values_that_are_all_alike_and_far_from_zero_are_still_told_apart():
    values = np.linspace(-65_100, -64_800, 7)
    assert len(set(scale_of(values).colours(values))) == 7


@pytest.mark.parametrize(
    ("values", "width", "texts", "power"),
    [
        ([-13, -1, 0], 5, ["−13", "−1", "0"], 0),
        ([-12.34, -1, -0.26], 5, ["−12.3", "−1.0", "−0.3"], 0),
        ([0.812, 0.05, 0.00001, 0], 4, ["0.812", "0.050", "", "0"], 0),
        ([-1.25, -2.5, -3, -1.5, -100], 4, ["−1.25", "−2.50", "−3.00", "−1.50", "−100"], 0),
        ([3e-7, 1.5e-7], 4, ["300", "150"], -9),
        ([-2.4e111, -1e110], 4, ["−2.4", "−0.1"], 111),
    ],
)
def test_a_pane_has_one_precision(values, width, texts, power):
    spell = common_format(np.array(values, float), width, scaled=True)
    assert ([spell(float(value)) for value in values], spell.power) == (texts, power)


@pytest.mark.filterwarnings("error")
@settings(max_examples=400)
@given(
    st.lists(st.floats(-1e300, 1e300) | st.floats(-200, 200), min_size=1, max_size=8),
    st.integers(3, 7),
    st.booleans(),
)
def test_a_number_fits_is_true_to_its_last_digit_and_is_zero_only_if_it_is(values, width, scaled):
    spell = common_format(np.array(values), width, scaled)
    for value in values:
        text = spell(value)
        assert len(text.replace(".", "")) <= width
        if text:
            read = float(text.replace(MINUS, "-")) * 10.0**spell.power
            assert (read == 0) == (value == 0)
            assert abs(read - value) <= 0.51 * abs(read)


def test_the_least_that_has_spread_from_a_reward_has_a_tint():
    values = np.array([0, 1e-30, 1e-9, 0.5])
    colours = rgb(scale_of(values, Outlook(0, 1, 0.0)).colours(values))
    assert np.linalg.norm(colours[1:] - colours[0], axis=1).min() > 15
