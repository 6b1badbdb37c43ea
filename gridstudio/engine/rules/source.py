"""From a rule to a text that defines it by itself, and from a user's text to a module."""

import ast
import inspect
import linecache
import math
import sys
import textwrap
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from gridstudio.core.fingerprint import fingerprint, is_users, plain_function, references
from gridstudio.core.parameters import Parameter
from gridstudio.engine.rules.declaration import Declaration, OwnTable, parameter

LOADED_MODULE = "gridstudio_agent_"
_MOST_NUMBERS = 100_000
# By file, the modules that its last run imported from its folder.
_helpers: dict[str, list[str]] = {}


class _Unwritable(Exception):
    pass


def run_text(text: str, file: str) -> ModuleType:
    """Run a user's Python, and return it as a module whose lines tracebacks can quote.

    As for any script, the modules beside its file can be imported. They are read afresh.
    """
    module = ModuleType(LOADED_MODULE + fingerprint(text, file))
    module.__file__ = file
    sys.modules[module.__name__] = module  # dataclasses look their module up
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    folder = Path(file).parent
    if folder.is_absolute() and str(folder) not in sys.path:
        sys.path.append(str(folder))
    for name in _helpers.pop(file, ()):
        sys.modules.pop(name, None)
    before = set(sys.modules)
    try:
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))
    finally:
        _helpers[file] = [name for name in sys.modules.keys() - before if _lies_in(folder, name)]
    return module


def _lies_in(folder: Path, name: str) -> bool:
    """Whether a module is the user's own Python, and was imported from this folder."""
    top, path = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
    is_beside = path == folder / f"{top}.py" or path.is_relative_to(folder / top)
    return is_beside and path.suffix == ".py" and top != "gridstudio"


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
        writer.functions.append(f"{decorator}\n{writer.definition(update, declared.name)}")
    except (_Unwritable, OSError, SyntaxError):
        return None
    head = [
        "\n".join(sorted(writer.imports, key=lambda line: (line[0] == "f", line))),
        *writer.constants,
    ]
    return "\n\n\n".join(["\n\n".join(head), *writer.functions]) + "\n"


class _Code(str):
    __slots__ = ()
    __repr__ = str.__str__


def _home_of(thing: Any) -> str:
    """Return a module from which another process can import this very thing."""
    own = getattr(thing, "__module__", None)
    for home in ("gridstudio", "numpy", "numpy.random", "random", own):
        is_lasting = home in sys.modules and home != "__main__" and LOADED_MODULE not in str(home)
        if is_lasting and getattr(sys.modules[str(home)], thing.__name__, None) is thing:
            return str(home)
    raise _Unwritable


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
        own_name = getattr(thing, "__name__", "")
        if isinstance(thing, ModuleType):
            self.imports.add(f"import {own_name}" + (f" as {name}" if name != own_name else ""))
        elif isinstance(thing, FunctionType) and is_users(thing.__code__):
            definition = self.definition(thing, name)
            self.functions.append(definition)
        elif callable(thing) and own_name:
            alias = f" as {name}" if name != own_name else ""
            self.imports.add(f"from {_home_of(thing)} import {own_name}{alias}")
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
        arguments = []
        for each in inspect.signature(function, follow_wrapped=False).parameters.values():
            has_default = each.default is not each.empty
            default = _Code(self._literal(each.default)) if has_default else each.empty
            arguments.append(each.replace(annotation=each.empty, default=default))
        lines, first = source.splitlines(), node.body[0]
        begin = first.lineno - 1
        while lines[begin - 1].lstrip().startswith("#"):
            begin -= 1
        if lines[first.lineno - 1][: first.col_offset].strip():  # the body is on the def's line
            lines[begin] = "    " + lines[begin].encode()[first.col_offset :].decode()
        head = f"def {name}{inspect.Signature(arguments)}:"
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
            if isinstance(value, list):
                return f"[{inside}]"
            return f"({inside},)" if len(value) == 1 else f"({inside})"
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
