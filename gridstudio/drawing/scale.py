"""From numbers to colours, on a scale that resists outliers and holds still."""

import math
from copy import copy
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.drawing.numbers import round_step


class ScaleKind(Enum):
    SEQUENTIAL = auto()
    DIVERGING = auto()  # about 0, for errors
    COUNTS = auto()  # logarithmic from 1, for visits


# Samples of viridis and magma (van der Walt and Smith), and of ColorBrewer's RdBu.
_ANCHORS = {
    ScaleKind.SEQUENTIAL: "482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26 fde725",
    ScaleKind.DIVERGING: "2166ac 4393c3 92c5de d1e5f0 f7f7f7 fddbc7 f4a582 d6604d b2182b",
    ScaleKind.COUNTS: "3b0f70 641a80 8c2981 b73779 de4968 f7705c fe9f6d fecf92 fcfdbf",
}
_SAMPLE = 2048
_LARGEST = 1e300  # differences of larger numbers would overflow


@cache
def colour_table(kind: ScaleKind) -> Array:
    """255 opaque colours as ARGB, so that one lies in the very middle."""
    anchors = np.array([list(bytes.fromhex(colour)) for colour in _ANCHORS[kind].split()])
    places = np.linspace(0, len(anchors) - 1, 255)
    red, green, blue = (
        np.interp(places, range(len(anchors)), channel).round().astype(np.uint32)
        for channel in anchors.T
    )
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue)


def is_pale(colours: Array) -> Mask:
    """Which of these colours are pale, so that dark ink reads better on them than white."""
    pale: Mask = 3 * (colours >> 16 & 255) + 6 * (colours >> 8 & 255) + (colours & 255) > 1250
    return pale


class _Extent(NamedTuple):
    least: float
    low: float  # outliers apart
    high: float
    most: float


def _extent(values: Floats) -> _Extent:
    least, most = np.clip([values.min(), values.max()], -_LARGEST, _LARGEST).tolist()
    # Distinct values, or a table that is still mostly zeros would make outliers of the rest.
    sample = np.unique(values[:: len(values) // _SAMPLE | 1].clip(least, most))
    skip = math.ceil(0.2 * (len(sample) - 1))
    reach = 3 * (sample[-1 - skip] - sample[skip])
    if reach > 1e-6 * (most - least):
        usual = sample[(sample >= sample[skip] - reach) & (sample <= sample[-1 - skip] + reach)]
        low, high = float(usual[0]), float(usual[-1])
        # Values that fade with each step from a reward are mostly tiny. The rest are the point.
        middle = usual[len(usual) // 2]
        high = most if low >= 0 and middle < 0.05 * high else high
        low = least if high <= 0 and middle > 0.05 * low else low
        # An end is cut off only if it would take more of the scale than all the rest.
        low, high = (
            low if low - least > high - low else least,
            high if most - high > high - low else most,
        )
        return _Extent(least, low, high, most)
    return _Extent(least, least, most, most)


class ColourScale:
    """Maps values to colours, alike in the panes that share it. Outliers take the ends'."""

    def __init__(self, kind: ScaleKind = ScaleKind.SEQUENTIAL) -> None:
        self.kind = kind
        self.low = self.high = 0.0
        self.least = self.most = 0.0  # of the values themselves
        self._extents: dict[object, _Extent] = {}

    @property
    def empty(self) -> bool:
        return not self._extents

    @property
    def cut_below(self) -> bool:
        return not self.empty and self.least < self.low - 1e-6 * (self.high - self.low)

    @property
    def cut_above(self) -> bool:
        return not self.empty and self.most > self.high + 1e-6 * (self.high - self.low)

    def observe(self, source: object, values: Floats) -> None:
        """Take account of the finite values that `source` now shows, in place of its last."""
        if not values.size:
            self.forget(source)
            return
        self._extents[source] = _extent(values)
        self._settle()

    def forget(self, source: object) -> None:
        if self._extents.pop(source, None) and self._extents:
            self._settle()

    def copy(self) -> "ColourScale":
        twin = copy(self)
        twin._extents = dict(self._extents)
        return twin

    def reset(self) -> None:
        """Fit the next values closely, whatever came before."""
        self.low = self.high = 0.0
        if self._extents:
            self._settle()

    def _settle(self) -> None:
        leasts, lows, highs, mosts = zip(*self._extents.values(), strict=True)
        self.least, self.most = min(leasts), max(mosts)
        low, high = self._rounded(min(lows), max(highs))
        if (
            self.low == self.high
            or self.kind is ScaleKind.COUNTS
            or high - low < 0.5 * (self.high - self.low)
        ):
            self.low, self.high = low, high
        elif low < self.low or high > self.high:
            # It grows at once but shrinks only by halves, so a wavering value moves nothing.
            wide = min(low, self.low), max(high, self.high)
            self.low, self.high = wide if high - low >= 0.5 * (wide[1] - wide[0]) else (low, high)

    def _rounded(self, low: float, high: float) -> tuple[float, float]:
        if self.kind is ScaleKind.COUNTS:
            return 1, round_step(max(self.most, 10))
        if self.kind is ScaleKind.DIVERGING:
            # Rounding noise is no error, and must not be coloured as one.
            reach = round_step(max(-low, high, 1e-6))
            return -reach, reach
        if high - low <= max(1e-9 * abs(high), 1e-300):
            reach = abs(high) / 2 if abs(high) > 1e-290 else 1
            low, high = low - reach, high + reach
        step = round_step((high - low) / 12)
        return math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step

    def fractions(self, values: Array) -> Array:
        """How far along the scale each value lies, from 0 to 1. NaN gives 0."""
        result: Array = np.fmin(np.fmax(values, self.low), self.high)
        if self.kind is ScaleKind.COUNTS:
            return np.asarray(np.log(np.fmax(result, 1)) / math.log(max(self.high, 10)))
        result -= self.low
        result /= self.high - self.low or 1
        return result

    def fraction(self, value: float) -> float:
        return float(self.fractions(np.array([value]))[0])

    def colours(self, values: Array) -> Array:
        fractions = self.fractions(values)
        fractions *= 254.99
        return colour_table(self.kind).take(fractions.astype(np.uint8))

    def ticks(self, count: int) -> list[float]:
        """The values to label: both ends, and up to `count` round ones between."""
        if self.kind is ScaleKind.COUNTS:
            inner = [10.0**power for power in range(1, math.ceil(math.log10(self.high)))]
        else:
            step = round_step((self.high - self.low) / max(count, 1))
            steps = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
            inner = [index * step for index in steps]
        return [self.high, self.low, *inner]
