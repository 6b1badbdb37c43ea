"""What a function is made of: its code, and the functions and constants that it refers to."""

import dis
import hashlib
import os
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = (
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    f"{Path(dis.__file__).parent}{os.sep}",  # in the standalone folder, all of them lie here
)
PACKAGE_FOLDER = f"{Path(__file__).parents[1]}{os.sep}"


def is_library(thing: FunctionType | ModuleType) -> bool:
    """Whether it comes from Python or an installed package, not from us or from the user."""
    if isinstance(thing, ModuleType):
        file = getattr(thing, "__file__", None)
    else:
        file = thing.__code__.co_filename
    return file is None or (file.startswith(_LIBRARIES) and not file.startswith(PACKAGE_FOLDER))


def is_users(code: CodeType) -> bool:
    """Whether this code is a user's own: neither ours nor a library's."""
    return not code.co_filename.startswith((*_LIBRARIES, PACKAGE_FOLDER))


def plain_function(thing: Any) -> Any:
    """Return the Python function behind a kernel or an equation, or else `thing` itself."""
    behind = getattr(thing, "py_func", None) if callable(thing) else None
    return behind if isinstance(behind, FunctionType) else thing


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of each function and comprehension that is written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def instructions_in(code: CodeType) -> Iterator[tuple[dis.Instruction, int]]:
    """Yield each instruction of `codes_in(code)`, with its line."""
    for inner in codes_in(code):
        for each in dis.get_instructions(inner):
            yield each, (each.positions and each.positions.lineno) or inner.co_firstlineno


def names_in(function: FunctionType) -> list[str]:
    """The globals and attributes that `function` mentions."""
    return sorted({name for code in codes_in(function.__code__) for name in code.co_names})


def references(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that `function` uses, by name."""
    scope, names = function.__globals__, names_in(function)
    # A user's global may share its name with an attribute. Telling them apart is slow.
    if is_users(function.__code__):
        used = (each for each, _ in instructions_in(function.__code__))
        names = sorted({each.argval for each in used if each.opname.endswith(("_GLOBAL", "_NAME"))})
    found = {name: scope[name] for name in names if name in scope}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            found[name] = cell.cell_contents
    return found


def functions_in(function: FunctionType) -> list[FunctionType]:
    """Return `function`, and each that it calls, directly or not, other than a library's."""
    found = [function]
    for caller in found:
        used = list(references(caller).values())
        for module in [each for each in used if isinstance(each, ModuleType)]:
            if not is_library(module):
                used += [getattr(module, name, None) for name in names_in(caller)]
        for callee in map(plain_function, used):
            if isinstance(callee, FunctionType) and not is_library(callee) and callee not in found:
                found.append(callee)
    return found


def users_functions_in(function: FunctionType) -> list[FunctionType]:
    return [each for each in functions_in(function) if is_users(each.__code__)]


def fingerprint(*things: object) -> str:
    """A hash that changes with anything that could change what these functions compute."""
    digest = hashlib.sha256()
    for piece in _pieces(things, [], {}):
        digest.update(f"{piece}\0".encode(errors="backslashreplace"))
    return digest.hexdigest()[:20]


def _pieces(thing: Any, names: list[str], seen: dict[object, int]) -> Iterator[object]:
    """Describe `thing`. Of a module, only the attributes in `names` count."""
    thing = plain_function(thing)
    if isinstance(thing, FunctionType | ModuleType) and not is_library(thing):
        key = thing if isinstance(thing, FunctionType) else (thing, *names)
        if key in seen:
            yield f"as {seen[key]}"
            return
        seen[key] = len(seen)
        if isinstance(thing, FunctionType):
            names = names_in(thing)
            parts = thing.__code__, thing.__defaults__, thing.__kwdefaults__, references(thing)
            yield from _pieces(parts, names, seen)
        else:
            used = {name: getattr(thing, name) for name in names if hasattr(thing, name)}
            yield from _pieces(used, names, seen)
    elif isinstance(thing, CodeType):
        yield thing.co_code, thing.co_exceptiontable, thing.co_argcount, thing.co_kwonlyargcount
        yield thing.co_names, thing.co_varnames, thing.co_freevars
        yield from _pieces(thing.co_consts, names, seen)
    elif isinstance(thing, tuple | list | dict):
        yield type(thing).__name__, len(thing), getattr(thing, "_fields", ())
        for item in thing.items() if isinstance(thing, dict) else thing:
            yield from _pieces(item, names, seen)
    elif isinstance(thing, np.ndarray):
        yield thing.dtype, thing.shape, hashlib.sha256(thing.tobytes()).hexdigest()
    elif isinstance(thing, EnumType):
        yield list(thing)
    elif isinstance(thing, frozenset):
        yield sorted(map(repr, thing))
    elif isinstance(thing, ModuleType):
        yield thing.__name__
    elif isinstance(thing, FunctionType):
        yield thing.__module__, thing.__qualname__
    else:
        yield type(thing).__name__, repr(thing)
