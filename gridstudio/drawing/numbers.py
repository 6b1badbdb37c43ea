"""Numbers in few characters that never mislead."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gridstudio.core.arrays import Floats

MINUS = "−"
NO_VALUE = "±∞"


@lru_cache(maxsize=1 << 14)
def short_number(value: float, width: int = 6) -> str:
    """`value` in at most `width` characters, not counting a point, or else "≈0" or "…".

    Only zero reads as zero, and a rounded number keeps a decimal where there is room for one.
    """
    if not math.isfinite(value):
        return NO_VALUE
    if value == 0:
        return "0"
    sign, size = (MINUS if value < 0 else ""), abs(value)
    room = width - len(sign)
    if size >= 0.5 and abs(size - round(size)) < 1e-9 and len(str(round(size))) <= room:
        return f"{sign}{round(size)}"
    exponent = math.floor(math.log10(size))
    digits = 4 if width >= 7 else 3
    wanted = max(digits - 1 - exponent, 1)
    for decimals in range(min(wanted, room - 1), -1, -1):
        text = f"{size:.{decimals}f}"
        # A fraction is never rounded to a whole number, or to less than one true digit.
        if len(text) - (decimals > 0) <= room and decimals >= -exponent:
            if decimals and abs(float(text) - size) < 1e-12 * size:
                text = text.rstrip("0").rstrip(".")
            return sign + text
    if exponent < 0 and -exponent <= room:
        return sign + f"{size:.{room}f}".removeprefix("0")
    for decimals in (1, 0):
        mantissa, power = f"{size:.{decimals}e}".split("e")
        text = f"{mantissa}e{int(power)}".replace("-", MINUS)
        if len(text) - decimals <= room:
            return sign + text
    return "≈0" if size < 1 else "…"


def signed_number(value: float, width: int = 6) -> str:
    """A reward as `short_number` writes it, with its sign."""
    return "+" + short_number(value, width - 1) if value > 0 else short_number(value, width)


@dataclass(frozen=True)
class Format:
    """Writes the numbers of one pane alike, in units of 10 to the `power`."""

    width: int
    decimals: int | None  # None if they are of too many sizes, and each is written its own way
    power: int = 0
    bare: bool = False  # whether 0.5 is written .5

    @property
    def smallest(self) -> float:
        """The size below which a number has no digit to show."""
        return 0 if self.decimals is None else 0.5 * 10.0 ** (self.power - self.decimals)

    def __call__(self, value: float) -> str:
        """The number's text, which is empty if it would read as a 0 that it is not."""
        return _formatted(self, value)


@lru_cache(maxsize=1 << 14)
def _formatted(form: Format, value: float) -> str:
    if not math.isfinite(value):
        return NO_VALUE
    if value == 0:
        return "0"
    value /= 10.0**form.power
    if form.decimals is not None:
        # An outlier gives up decimals to fit.
        for decimals in range(form.decimals, -1, -1):
            text = f"{abs(value):.{decimals}f}"
            if not float(text):
                return ""
            text = (MINUS if value < 0 else "") + (text.removeprefix("0") if form.bare else text)
            if len(text) - (decimals > 0) <= form.width:
                return text
    text = short_number(value, form.width)
    return "" if text in ("≈0", "…") else text


def common_format(values: Floats, width: int = 6, scaled: bool = False) -> Format:
    """One precision for these values, in at most `width` characters, not counting a point.

    If `scaled`, very large or small ones share a power of ten, which the caller must then show.
    """
    values = np.unique(np.asarray(values, float))
    values = values[np.isfinite(values) & (np.abs(values) > 1e-290)]
    if not len(values):
        return Format(width, 0)
    sizes = np.sort(np.abs(values))
    # A few that dwarf the rest, such as a cliff's, must not take the decimals of all.
    usual = sizes[len(sizes) * 3 // 4]
    top = sizes[sizes / 10 <= usual][-1] if usual > 1e-3 * sizes[-1] or usual >= 0.1 else sizes[-1]
    values = values[np.abs(values) <= top]
    exponent = math.floor(math.log10(top * 1.0005))
    digits = max(len(f"{end:.0f}") for end in (values[0], values[-1]) if abs(end) > 0)
    room = width - int(values[0] < 0)
    power = 0
    if digits > width or exponent < min(1 - room, -2) or exponent < -3:
        if not scaled:
            return Format(width, None)
        power = exponent - exponent % 3 if room >= 3 else exponent
        values, exponent = values / 10.0**power, exponent - power
    bare = exponent < 0 and room <= 3
    whole = max(len(f"{math.trunc(abs(end) * 1.0005)}") + (end < 0) for end in values[[0, -1]])
    spread = values[-1] - values[0]
    finest = min(exponent, math.floor(math.log10(spread)) + 1) if spread else exponent
    most = max(0, min(2 - finest + (width >= 7), width - int(whole) + bare, 4 - exponent))
    exact = (
        decimals
        for decimals in range(most)
        if (np.abs(values - values.round(decimals)) <= 1e-9 * np.abs(values)).all()
    )
    return Format(width, next(exact, most), power, bare)


def tick_label(tick: float) -> str:
    """A round number in full, so that neighbouring ticks never read alike."""
    plain = f"{tick + 0.0:.12g}"
    if abs(tick) >= 1e5 or "e" in plain:
        mantissa, power = f"{tick:.11e}".split("e")
        brief = f"{mantissa.rstrip('0').rstrip('.')}e{int(power)}"
        plain = min(plain, brief, key=len)
    return plain.replace("-", MINUS)


def round_step(at_least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, or their tenths, that is large enough."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= at_least * (1 - 1e-9))
