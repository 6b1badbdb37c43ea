"""Copying a function together with those that it calls, so that its names can mean other things."""

import builtins
from types import CellType, FunctionType, ModuleType
from typing import Any

from gridstudio.core.fingerprint import is_library, names_in, plain_function, references


class Rebinder:
    """Makes copies in which each global, closure variable and builtin is `substitute` of itself.

    A copy keeps the values that its names have now. Libraries' functions are not copied, nor
    are those that are `kept`.
    """

    def __init__(self, kept: tuple[Any, ...] = ()) -> None:
        self._copies: dict[FunctionType, FunctionType] = {each: each for each in kept}

    def substitute(self, thing: Any, user: FunctionType) -> Any:
        """Return what `user` is to find in place of `thing`."""
        return thing

    def finish(self, copy: FunctionType) -> None:
        """Do something with each copy."""

    def copy(self, function: Any) -> FunctionType:
        if function in self._copies:
            return self._copies[function]
        code = function.__code__
        scope = {"__builtins__": builtins, "__name__": function.__module__}
        cells = {name: CellType() for name in code.co_freevars}
        copy = FunctionType(code, scope, None, function.__defaults__, tuple(cells.values()))
        copy.__kwdefaults__, copy.__qualname__ = function.__kwdefaults__, function.__qualname__
        self._copies[function] = copy  # before its callees, which may call it back
        used = references(function)
        for name in set(names_in(function)) & vars(builtins).keys() - used.keys():
            builtin = getattr(builtins, name)
            if (other := self.substitute(builtin, function)) is not builtin:
                scope[name] = other
        for name, thing in used.items():
            if name in cells:
                cells[name].cell_contents = self._convert(thing, function)
            else:
                scope[name] = self._convert(thing, function)
        self.finish(copy)
        return copy

    def _convert(self, thing: Any, user: FunctionType) -> Any:
        if (other := self.substitute(thing, user)) is not thing:
            return other
        function = plain_function(thing)
        if isinstance(function, FunctionType) and not is_library(function):
            return self.copy(function)
        if isinstance(thing, ModuleType) and (not is_library(thing) or thing.__name__ == "math"):
            module = ModuleType(thing.__name__)
            module.__file__ = getattr(thing, "__file__", None)
            for name in filter(lambda name: hasattr(thing, name), names_in(user)):
                found = getattr(thing, name)
                # A module inside a module may lead back to it.
                inner = found if isinstance(found, ModuleType) else self._convert(found, user)
                setattr(module, name, inner)
            return module
        return thing
