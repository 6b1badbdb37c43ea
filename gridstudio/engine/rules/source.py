"""A rule's text by itself: its functions, with the imports and the constants that they use."""

import ast
import inspect
import math
import textwrap
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from gridstudio.core.fingerprint import is_users, plain_function, references
from gridstudio.core.parameters import Parameter
from gridstudio.engine.rules.declaration import Declaration, OwnTable, parameter

_MOST_NUMBERS = 100_000


class _Unwritable(Exception):
    pass


def standalone_text(
    update: FunctionType, choose: FunctionType | None = None, *, declared: Declaration
) -> str | None:
    """Return Python that defines the same rule, and does nothing else; None if there is none."""
    writer = _Writer()
    options = [f"converges_to={_quoted(declared.converges_to)}"] if declared.converges_to else []
    try:
        if choose:
            writer.define(choose.__name__, choose)
            options.append(f"choose={choose.__name__}")
        decorator = f"@gridstudio.rule({', '.join(options)})" if options else "@gridstudio.rule"
        writer.functions.append(f"{decorator}\n{writer.definition(update, update.__name__)}")
    except (_Unwritable, OSError, SyntaxError):
        return None
    head = [
        "\n".join(sorted(writer.imports, key=lambda line: (line[0] == "f", line))),
        *writer.constants,
    ]
    return "\n\n\n".join(["\n\n".join(head), *writer.functions]) + "\n"


class _Writer:
    def __init__(self) -> None:
        self.imports = {"import gridstudio"}
        self.constants: list[str] = []
        self.functions: list[str] = []
        self._defined: dict[str, Any] = {}

    def define(self, name: str, thing: Any) -> None:
        """Add whatever gives `name` this value."""
        thing = plain_function(thing)
        if name in self._defined:
            if self._defined[name] is not thing:  # two files use one name
                raise _Unwritable
            return
        self._defined[name] = thing
        home, own_name = getattr(thing, "__module__", None), getattr(thing, "__name__", "")
        if isinstance(thing, ModuleType):
            self.imports.add(f"import {own_name}" + (f" as {name}" if name != own_name else ""))
        elif isinstance(thing, FunctionType) and is_users(thing.__code__):
            definition = self.definition(thing, name)
            self.functions.append(definition)
        elif callable(thing) and own_name and home != "__main__":
            home = "gridstudio" if str(home).startswith("gridstudio.") else home
            home = "random" if "Random" in type(getattr(thing, "__self__", 0)).__name__ else home
            alias = f" as {name}" if name != own_name else ""
            self.imports.add(f"from {home or 'numpy'} import {own_name}{alias}")
        else:
            self.constants.append(f"{name} = {self._literal(thing)}")

    def definition(self, function: FunctionType, name: str) -> str:
        """Return the `def`, without decorators or annotations, after defining what it uses."""
        source = textwrap.dedent(inspect.getsource(function.__code__))
        node = ast.parse(source).body[0]
        if not isinstance(node, ast.FunctionDef) or node.name != function.__code__.co_name:
            raise _Unwritable
        for used, thing in references(function).items():
            self.define(used, thing)
        arguments = [
            each.name
            if each.default is each.empty
            else f"{each.name}={self._literal(each.default)}"
            for each in inspect.signature(function, follow_wrapped=False).parameters.values()
        ]
        lines, first = source.splitlines(), node.body[0]
        begin = first.lineno - 1
        while lines[begin - 1].lstrip().startswith("#"):
            begin -= 1
        if lines[first.lineno - 1][: first.col_offset].strip():  # the body is on the def's line
            lines[begin] = "    " + lines[begin].encode()[first.col_offset :].decode()
        head = f"def {name}({', '.join(arguments)}):"
        wrapped = textwrap.wrap(head, 88, subsequent_indent=" " * 8, break_long_words=False)
        return "\n".join([*(wrapped if '"' not in head else [head]), *lines[begin:]])

    def _literal(self, value: Any) -> str:
        if isinstance(value, OwnTable):
            if value.start is None:
                return "gridstudio.estimates()"
            given = [*map(self._literal, value.axes)]
            given += [f"start={self._literal(value.start)}"] if value.start else []
            return f"gridstudio.table({', '.join(given)})"
        if isinstance(value, Parameter):
            given = [self._literal(each) for each in (value.default, value.low, value.high)]
            given += [] if value.help == parameter(0).help else [_quoted(value.help)]
            return f"gridstudio.parameter({', '.join(given)})"
        if (
            isinstance(value, np.ndarray)
            and value.dtype.kind in "biuf"
            and value.size <= _MOST_NUMBERS
        ):
            self.imports.add("import numpy")
            return f'numpy.array({self._literal(value.tolist())}, "{value.dtype}")'
        if type(value) in (list, tuple) and len(value) <= _MOST_NUMBERS:
            inside = ", ".join(map(self._literal, value))
            return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * bool(value)})"
        if type(value) is dict and len(value) <= _MOST_NUMBERS:
            pairs = (f"{self._literal(key)}: {self._literal(each)}" for key, each in value.items())
            return f"{{{', '.join(pairs)}}}"
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        if value is None or type(value) in (bool, int, float, str):
            return _quoted(value) if isinstance(value, str) else repr(value)
        raise _Unwritable


def _quoted(text: str | None) -> str:
    """Return `repr(text)`, in double quotes where that is the same."""
    written = repr(text)
    return written if '"' in written else f'"{written[1:-1]}"'
