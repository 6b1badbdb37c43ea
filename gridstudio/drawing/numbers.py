"""Numbers in few characters that never mislead."""

import math
from functools import lru_cache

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
