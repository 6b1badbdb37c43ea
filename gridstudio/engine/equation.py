"""An equation: a plain function whose arguments are read, by name, from a learner's state."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType
from typing import Any, Generic, TypeVar, cast

from gridstudio.engine.journal import to_read, to_update
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Learner

Result = TypeVar("Result")
# Where an argument comes from: the field of this name, or a function of the learner.
Source = str | Callable[[Any], Any]


def _itself(learner: Learner) -> Learner:
    return learner


def _next_action(learner: Acting) -> int:
    return max(learner.next_action, 0)  # none is chosen once the episode has ended


# The book's names. Any other argument is the field of its own name.
_SOURCES: dict[str, Source] = {
    "v": "values",
    "s": "updated_state",
    "a": "updated_action",
    "r": "reward",
    "s2": "next_state",
    "a2": _next_action,
    "done": "ended",
    "alpha": "rate",
    "learner": _itself,
    "model": _itself,
}


@dataclass(frozen=True, eq=False)
class Equation(Generic[Result]):
    """An update function, with where each of its arguments is read from.

    A tick calls it with the learner, and must then leave those arguments as they are: they are
    read again, with the journal, when the update is explained.
    """

    function: FunctionType
    sources: Mapping[str, Source] = field(default_factory=dict)
    # What explanations call arguments and local variables, where their names will not do.
    symbols: Mapping[str, str] = field(default_factory=dict)
    # Local variables that are shown as one number, with no line of their own.
    folded: tuple[str, ...] = ()
    # A sum with more numbers than this has its first terms shown as one.
    longest: int = 160
    writes: bool = True

    @cached_property
    def arguments(self) -> dict[str, Source]:
        code = self.function.__code__
        names = code.co_varnames[: code.co_argcount]
        return {name: self.sources.get(name) or _SOURCES.get(name, name) for name in names}

    @cached_property
    def py_func(self) -> FunctionType:
        """The call, as a function of the learner alone, which numba can compile."""
        scope = {"equation": self.function, "read": to_update if self.writes else to_read}
        given = []
        for number, source in enumerate(self.arguments.values()):
            if isinstance(source, str):
                given.append(f"read(learner, {source!r})")
            else:
                scope[f"source_{number}"] = source
                given.append(f"source_{number}(learner)")
        reset = "learner.writes = 0; " if self.writes else ""
        return generated("learner", f"{reset}return equation({', '.join(given)})", **scope)

    def __call__(self, learner: Learner) -> Result:
        return cast(Result, self.py_func(learner))


def equation(**options: Any) -> Callable[[Callable[..., Result]], Equation[Result]]:
    """Mark an algorithm's equation. The options are those of `Equation`."""
    return lambda function: Equation(cast(FunctionType, function), **options)


def generated(arguments: str, body: str, **scope: Any) -> FunctionType:
    """Return a function of one line. numba cannot loop over names, so they are written out."""
    scope["__name__"] = __name__
    exec(compile(f"def generated({arguments}): {body}", __file__, "exec"), scope)
    function: FunctionType = scope.pop("generated")
    return function
