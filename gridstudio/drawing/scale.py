"""From numbers to colours, on a scale that keeps 0's colour, resists outliers and holds still."""

import math
from copy import copy
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask


class ScaleKind(Enum):
    VALUES = auto()  # violet below 0 and green above, each side with its own reach
    DIVERGING = auto()  # as far on both sides of 0, for errors
    CHANGE = auto()  # the same, but fitted afresh to each update, with a tint for the least move
    COUNTS = auto()  # logarithmic from 1, for visits


# On light and on dark. Zero is in the middle, and close to the paper. Without red and green,
# violet reads as blue and this green as yellow. The light errors are ColorBrewer's RdBu.
_ANCHORS = {
    ScaleKind.VALUES: (
        "5d45c2 806bd6 a598e4 cec8f0 f7f3e3 e0edb0 b0d986 68b45f 257f42",
        "ab97f7 8570dc 6354b0 48427c 383a3c 42602f 5c8f38 88bd48 c3e66b",
    ),
    ScaleKind.DIVERGING: (
        "2166ac 4393c3 92c5de d1e5f0 f7f7f7 fddbc7 f4a582 d6604d b2182b",
        "9fd4ff 5aa7e0 3a77ab 35546f 383a3c 70463c ad5843 e27a58 ffb190",
    ),
    ScaleKind.COUNTS: (
        "fdf3d0 fbd98a f5b04c e07f26 b5541c 7a3413",
        "45402f 75592a ab752a dc9c3a f7c868 fff0b8",
    ),
}
_ANCHORS[ScaleKind.CHANGE] = _ANCHORS[ScaleKind.DIVERGING]
_NOTCHES = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_SAMPLE = 2048
_LARGEST, _SMALLEST = 1e300, 1e-290  # differences and ratios beyond these would overflow
_FINEST = 1e-4  # the share of a side's reach down to which values near the limit are told apart
_FAINTEST = 0.1
_GAP = 0.3  # the share of the colours that lies between 0 and values that are all far from it


def ramp(anchors: str, count: int) -> Array:
    """So many opaque ARGB colours, spread evenly through some that are given in hexadecimal."""
    points = np.array([list(bytes.fromhex(colour)) for colour in anchors.split()])
    places = np.linspace(0, len(points) - 1, count)
    red, green, blue = (
        np.interp(places, range(len(points)), channel).round().astype(np.uint32)
        for channel in points.T
    )
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue)


@cache
def colour_table(kind: ScaleKind, dark: bool = False) -> Array:
    """255 colours, so that one lies in the very middle."""
    return ramp(_ANCHORS[kind][dark], 255)


def is_pale(colours: Array) -> Mask:
    """Which of these colours are pale, so that dark ink reads better on them than white."""
    pale: Mask = 3 * (colours >> 16 & 255) + 6 * (colours >> 8 & 255) + (colours & 255) > 1350
    return pale


class Outlook(NamedTuple):
    """What a world's rules say of its values before any is learned."""

    low: float = 0  # how far each side reaches once it is used, so that first steps move nothing
    high: float = 0
    limit: float | None = None  # what discounted values tend to, far from any reward
    close: bool = False  # whether the scale may leave out 0 where all values lie far from it


class _Extent(NamedTuple):
    least: float
    low: float  # outliers apart
    high: float
    most: float
    closeness: float  # of the values that are nearest to the limit


def _usual(sample: Floats, least: float, most: float) -> tuple[float, float]:
    """The ends of a sorted sample, without outliers."""
    skip = math.ceil(0.2 * (len(sample) - 1))
    reach = 3 * (sample[-1 - skip] - sample[skip])
    if reach <= 1e-6 * (most - least):
        return least, most
    usual = sample[(sample >= sample[skip] - reach) & (sample <= sample[-1 - skip] + reach)]
    low, high = float(usual[0]), float(usual[-1])
    # An end is cut off only if it would take most of its side. Values that fade with each step
    # from a reward are mostly tiny, and there the rest are the point.
    middle = usual[len(usual) // 2]
    cut_low = least < 2 * low < 0 and not (high <= 0 and middle > 0.05 * low)
    cut_high = most > 2 * high > 0 and not (low >= 0 and middle < 0.05 * high)
    return low if cut_low else least, high if cut_high else most


def _ends(values: Floats) -> tuple[float, float]:
    least, most = np.clip([values.min(), values.max()], -_LARGEST, _LARGEST).tolist()
    return least, most


def _extent(values: Floats, limit: float | None) -> _Extent:
    least, most = _ends(values)
    # Distinct values, or a table that is still mostly zeros would make outliers of the rest.
    sample = np.unique(values[:: len(values) // _SAMPLE | 1].clip(least, most))
    if limit is None:
        return _Extent(least, *_usual(sample, least, most), most, math.inf)
    # Values crowd towards the limit, so only those beyond it can be outliers.
    low, high = _usual(sample, least, most)
    low, high = (least if limit >= 0 else low), (most if limit <= 0 else high)
    gaps = np.sort(np.abs(sample[sample != limit] - limit))
    closeness = float(gaps[len(gaps) // 10]) if len(gaps) else math.inf
    beyond = limit - low if limit < 0 else high - limit if limit > 0 else 0
    return _Extent(least, low, high, most, max(closeness, beyond))


def _notch(size: float) -> float:
    """The next round number up. They are close together, so a scale grows in small steps."""
    if size < _SMALLEST:
        return 0
    power = math.floor(math.log10(size))
    notches = (float(f"{notch}e{power}") for notch in _NOTCHES)
    return next(notch for notch in notches if notch >= size * (1 - 1e-9))


def _follow(reach: float, needed: float) -> float:
    """A side's new reach. It grows at once but shrinks late, so a wavering value moves nothing."""
    return min(max(reach, _notch(needed)), _notch(2 * needed))


class ColourScale:
    """Maps values to colours, alike in the panes that share it. Outliers take the ends'."""

    def __init__(self, kind: ScaleKind = ScaleKind.VALUES) -> None:
        self.kind = kind
        self.locked = False  # if so, every value keeps the colour that it has now
        self.low = self.high = 0.0
        self.least = self.most = 0.0  # of the values themselves
        self._outlook = Outlook()
        self._closeness = math.inf
        self._extents: dict[object, _Extent] = {}
        # By the ends of the values that were last on show, the fit that they had.
        self._last_fits: dict[tuple[float, float], tuple[float, float, float]] = {}

    @property
    def empty(self) -> bool:
        return not self._extents

    @property
    def cut_below(self) -> bool:
        cut = self.least < self.low - 1e-6 * (self.high - self.low)
        return cut and not self.empty and self.kind is not ScaleKind.COUNTS

    @property
    def cut_above(self) -> bool:
        return not self.empty and self.most > self.high + 1e-6 * (self.high - self.low)

    def observe(
        self,
        source: object,
        values: Floats,
        outlook: Outlook | None = None,
        others: Floats | None = None,
    ) -> None:
        """Take account of the finite values that `source` now shows, in place of its last.

        `others`, such as the Q of poor actions, stretch only a side that no value is on.
        """
        if not values.size:
            self.forget(source)
            return
        if self.kind is ScaleKind.VALUES and not self._held:
            self._outlook = outlook or Outlook()
        extent = _extent(values, self._outlook.limit)
        if others is not None and others.size:
            least, most = _ends(others)
            extent = extent._replace(
                least=min(least, extent.least),
                low=least if least < 0 <= extent.low else extent.low,
                most=max(most, extent.most),
            )
        if self.empty and not self._held and (fit := self._last_fits.get(extent[1:3])):
            # The same values in another pane, as after a change of layout, keep their colours.
            self.low, self.high, self._closeness = fit
        self._last_fits = {}
        self._extents[source] = extent
        self._settle()

    def forget(self, source: object) -> None:
        if extent := self._extents.pop(source, None):
            fit = self.low, self.high, self._closeness
            self._last_fits = {**self._last_fits, extent[1:3]: fit}
            if self._extents:
                self._settle()

    def seen_by(self, source: object) -> "ColourScale":
        """This scale, with the least and the most of what one source shows, for its legend."""
        twin = copy(self)
        if extent := self._extents.get(source):
            twin.least, twin.most = extent.least, extent.most
        return twin

    def copy(self) -> "ColourScale":
        twin = copy(self)
        twin._extents = dict(self._extents)
        return twin

    def reset(self) -> None:
        """Fit the next values closely, whatever came before, unless it is locked."""
        if not self._held:
            self.low = self.high = 0.0
            self._closeness = math.inf
        if self._extents:
            self._settle()

    @property
    def _held(self) -> bool:
        return self.locked and self.low < self.high

    def _settle(self) -> None:
        leasts, lows, highs, mosts, closenesses = zip(*self._extents.values(), strict=True)
        self.least, self.most = min(leasts), max(mosts)
        if self._held:
            return
        low, high = min(lows), max(highs)
        if self.kind is ScaleKind.COUNTS:
            self.low, self.high = 1, _notch(max(self.most, 10))
        elif self.kind is ScaleKind.CHANGE:
            self.high = _notch(max(-self.least, self.most)) or 1
            self.low = -self.high
        elif self.kind is ScaleKind.DIVERGING:
            # Rounding noise is no error, and must not be coloured as one.
            self.high = _follow(self.high, max(-low, high, 1e-6))
            self.low = -self.high
        else:
            self._fit_values(low, high)
            closeness = min(closenesses)
            kept = closeness if self._closeness == math.inf else self._closeness
            self._closeness = min(max(kept, closeness / 1.5), closeness * 1.5)

    def _fit_values(self, low: float, high: float) -> None:
        size = max(-low, high)
        if self._outlook.close and 0.01 * size < high - low < 0.5 * size:
            held = self.low <= low and high <= self.high and self.low * self.high > 0
            if not held or self.high - self.low > 3 * (high - low):
                step = 10.0 ** math.floor(math.log10((high - low) / 2))
                self.low, self.high = math.floor(low / step) * step, math.ceil(high / step) * step
            return
        if self.low == self.high or self.low > 0 or self.high < 0:
            # Values that are all alike and far from 0 would get one colour between them.
            near = (min(low, self.low), max(high, self.high)) if self.low else (low, high)
            if max(1e-5 * size, _SMALLEST) < near[1] - near[0] < 0.2 * size:
                step = 10.0 ** math.floor(math.log10((near[1] - near[0]) / 2))
                self.low = math.floor(near[0] / step + 1e-6) * step
                self.high = math.ceil(near[1] / step - 1e-6) * step
                return
        outlook, tiny = self._outlook, max(1e-9 * size, _SMALLEST)
        below = max(-low, -outlook.low or size / 50) if low < -tiny else 0
        above = max(high, outlook.high or size / 50) if high > tiny else 0
        self.low, self.high = -_follow(-self.low, below), _follow(self.high, above)
        if outlook.limit and self.low < outlook.limit <= low * (1 - 1e-9) < 0:
            self.low = outlook.limit
        if self.low == self.high:
            self.high = _notch(outlook.high) or 1

    def _shares(self, values: Array, sign: int) -> Array:
        """How far from zero's colour to its side's last each value is, from 0 to 1."""
        inner, outer = (self.low, self.high) if sign > 0 else (-self.high, -self.low)
        shares: Array = np.fmin(np.fmax(values if sign > 0 else -values, 0), outer)
        shares = (shares / outer).astype(np.float32)
        if self.kind is ScaleKind.CHANGE:
            return np.where(sign * values > 0, _FAINTEST + (1 - _FAINTEST) * shares, 0)
        if inner > 0:
            return np.asarray(np.interp(shares, (0, inner / outer, 1), (0, _GAP, 1)))
        limit = self._outlook.limit
        if limit is None or not 0 <= sign * limit < 4 * outer or self._closeness > outer:
            return shares
        # Discounting shrinks the gap to the limit by one factor a step, so its logarithm gives
        # each step the same change of colour, however far off the goal is.
        middle, width = sign * limit / outer, max(self._closeness / outer, _FINEST)
        first, last = math.asinh(-middle / width), math.asinh((1 - middle) / width)
        steps = (np.arcsinh((shares - middle) / width) - first) / (last - first)
        shares = 0.25 * shares + 0.75 * steps
        if limit == 0:
            # However little has come back from a reward, it shows how far that has spread.
            shares = np.where(sign * values > 0, _FAINTEST + (1 - _FAINTEST) * shares, 0)
        return shares

    def colours(self, values: Array, dark: bool = False) -> Array:
        if self.kind is ScaleKind.COUNTS:
            places = self.fractions(values) * 254.99
        else:
            places = np.full(values.shape, 127.5, np.float32)
            for sign, end in ((-1, self.low), (1, self.high)):
                if sign * end > 0:
                    places += sign * 127 * self._shares(values, sign)
        return colour_table(self.kind, dark).take(places.astype(np.uint8))

    def fractions(self, values: Array) -> Array:
        """How far along the colour bar each value lies, from 0 to 1. NaN gives 0."""
        result: Array = np.fmin(np.fmax(values, self.low), self.high)
        if self.kind is ScaleKind.COUNTS:
            return np.asarray(np.log(np.fmax(result, 1)) / math.log(max(self.high, 10)))
        if self.low < 0 < self.high:
            below, above = np.fmin(result, 0) / self.low, np.fmax(result, 0) / self.high
            return np.asarray(self._zero * (1 - below) + (1 - self._zero) * above)
        return np.asarray((result - self.low) / (self.high - self.low or 1))

    @property
    def _zero(self) -> float:
        """Where 0 is on a bar that has both sides. Neither is too short to be seen."""
        return min(max(self.low / (self.low - self.high), 0.2), 0.8)

    def fraction(self, value: float) -> float:
        return float(self.fractions(np.array([value]))[0])

    def bar(self, dark: bool) -> Array:
        """The colours along the colour bar."""
        if self.kind is ScaleKind.COUNTS:
            return colour_table(self.kind, dark)
        # Each end is held a little, since the last colours may belong to a sliver of values.
        along = np.linspace(-0.03, 1.03, 255).clip(0, 1)
        if self.low < 0 < self.high:
            zero = self._zero
            below, above = np.fmax(1 - along / zero, 0), np.fmax(along - zero, 0) / (1 - zero)
            return self.colours(below * self.low + above * self.high, dark)
        return self.colours(self.low + along * (self.high - self.low), dark)
