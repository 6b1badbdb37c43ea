"""Numbers that remember how they were worked out."""

import operator
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np

_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "/": operator.truediv}
UFUNCS = {np.add: "+", np.subtract: "−", np.multiply: "×", np.true_divide: "/"}
_FUNCTIONS = {"log": "ln", "absolute": "abs", "fabs": "abs", "maximum": "max", "minimum": "min"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Named(int):
    """A state or an action, with the symbol that stands for it in an index."""

    symbol: str

    def __new__(cls, value: Any, symbol: str) -> Self:
        named = super().__new__(cls, value)
        named.symbol = symbol
        return named


def _binary(sign: str) -> tuple[Any, Any]:
    return (
        lambda left, right: NotImplemented if is_followed(right) else combine(sign, left, right),
        lambda right, left: combine(sign, left, right),
    )


def _called(template: str, function: Callable[..., Any]) -> tuple[Any, Any]:
    return (
        lambda left, right: call(template, function, left, right),
        lambda right, left: call(template, function, left, right),
    )


class Traced(float):
    """A number, and where it came from: a `symbol`, or an `operation` on other numbers.

    The operation is one of + − × /, or "max(" or "min(" to list candidates, or "" for another
    number as it is, or else a template such as "exp({})", for what is shown as a single number.
    """

    # A sum with more numbers than this is folded. The tracer sets it for its equation.
    longest: int = 160
    __array_priority__: ClassVar[int] = 100

    plain: Any
    symbol: str
    state: int | None
    action: int | None
    operation: str | None = None
    operands: tuple[Any, ...] = ()
    size = 1  # the numbers that it is written with
    power = 1  # of `base`, if it is a product of that one number
    base: "Traced | None" = None
    # Whether it is set out in a line of its own, under its symbol.
    has_line = False

    def __new__(
        cls, plain: Any, symbol: str = "", state: int | None = None, action: int | None = None
    ) -> Self:
        traced = super().__new__(cls, plain)
        traced.plain, traced.symbol, traced.state, traced.action = plain, symbol, state, action
        return traced

    __add__, __radd__ = _binary("+")
    __sub__, __rsub__ = _binary("−")
    __mul__, __rmul__ = _binary("×")
    __truediv__, __rtruediv__ = _binary("/")
    __pow__, __rpow__ = _called("{}^{}", np.float_power)
    __floordiv__, __rfloordiv__ = _called("⌊{}/{}⌋", operator.floordiv)
    __mod__, __rmod__ = _called("{} mod {}", operator.mod)

    def __neg__(self) -> Any:
        return call("−{}", operator.neg, self)

    def __abs__(self) -> Any:
        return call("|{}|", abs, self)

    def __index__(self) -> int:
        return operator.index(self.plain)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if any(map(is_followed, inputs)):
            return NotImplemented
        if method != "__call__" or options or any(map(np.ndim, inputs)):
            return getattr(ufunc, method)(*map(plain, inputs), **options)
        if ufunc in UFUNCS:
            return combine(UFUNCS[ufunc], *inputs)
        return call_named(ufunc, *inputs)


def plain(value: Any) -> Any:
    return value.plain if isinstance(value, Traced) else value


def is_followed(value: Any) -> bool:
    """Whether it is an array that can show the working of one entry: see `arrays`."""
    return hasattr(type(value), "followed")


def derived(value: Any, operation: str, operands: tuple[Any, ...]) -> Traced:
    result = Traced(value)
    result.operation, result.operands = operation, operands
    traced = [each for each in operands if isinstance(each, Traced)]
    result.longest = min((each.longest for each in traced), default=Traced.longest)
    result.size = len(operands) + sum(each.size - 1 for each in traced)
    return result


def combine(sign: str, left: Any, right: Any) -> Any:
    """Return `left sign right`. A bare 0 in a sum, or 1 in a product, is left out of it."""
    value = _OPERATIONS[sign](plain(left), plain(right))
    if np.ndim(value):
        return value
    neutral = 1 if sign in "×/" else 0
    if not isinstance(right, Traced) and right == neutral:
        return derived(value, "", (left,))
    if not isinstance(left, Traced) and left == neutral and sign in "+×":
        return derived(value, "", (right,))
    if sign == "×" and isinstance(left, Traced):
        inner = left.operands[0] if left.operation == "" else left
        if right.__class__ is Traced and not right.operands and (inner.base or inner) is right:
            power = Traced(value, right.symbol + str(inner.power + 1).translate(_SUPERSCRIPTS))
            power.base, power.power = right, inner.power + 1
            return power
    result = derived(value, sign, (left, right))
    if result.size > result.longest:
        folded = Traced(value, "Σ" if sign == "+" else "…")
        folded.longest = result.longest
        return folded
    return result


def call(template: str, function: Callable[..., Any], *operands: Any) -> Any:
    """Return `function(*operands)`, to be shown as one number under the filled-in `template`."""
    value = function(*map(plain, operands))
    is_number = isinstance(value, int | float | np.number) and not isinstance(value, bool)
    if not is_number or not any(isinstance(each, Traced | Named) for each in operands):
        return value
    result = derived(value, template, operands)
    return result if result.size <= result.longest else Traced(value, "…")


def call_named(function: Callable[..., Any], *operands: Any) -> Any:
    """Return `function(*operands)`, to be shown under the function's own name."""
    name = _FUNCTIONS.get(function.__name__, function.__name__).strip("<>")
    template = "√{}" if name == "sqrt" else f"{name}({', '.join(['{}'] * len(operands))})"
    return call(template, function, *operands)
