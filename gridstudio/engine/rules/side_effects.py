"""What a user's function changes outside its tables, or fails to change in them."""

import dis
import inspect
from collections import deque
from collections.abc import Collection
from itertools import pairwise
from types import FunctionType, ModuleType

from gridstudio.core.fingerprint import instructions_in, references


def draws_globally(function: FunctionType) -> int | None:
    """Return the first line at which `function` uses `random` or `numpy.random`, if it does."""
    used, before = references(function), None
    for instruction, line in instructions_in(function.__code__):
        found, name = None, instruction.argval
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            found = used.get(name)
        elif instruction.opname == "IMPORT_NAME":
            found = ModuleType(name)
        elif isinstance(before, ModuleType) and instruction.opcode in dis.hasname:
            found = getattr(before, name, None)
        owner = getattr(found, "__self__", found)
        home = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
        if home == "random" or home.startswith("numpy.random"):
            return line
        before = found
    return None


def sets_outside(function: FunctionType) -> int | None:
    """Return the first line at which `function` sets a global or a nonlocal, if it does."""
    code = function.__code__
    for instruction, line in instructions_in(code):
        is_shared = instruction.opname == "STORE_DEREF" and instruction.argval in code.co_freevars
        if is_shared or instruction.opname == "STORE_GLOBAL":
            return line
    return None


def containers_of(function: FunctionType) -> list[str]:
    """Return the names of its globals and defaults that could keep something from call to call."""
    arguments = inspect.signature(function).parameters.values()
    things = references(function) | {each.name: each.default for each in arguments}
    return [name for name, each in things.items() if isinstance(each, list | dict | set | deque)]


def replaces_table(function: FunctionType, tables: Collection[str]) -> tuple[str, int] | None:
    """Return a table and a line at which `q = q + x` or the like leaves the table as it was."""
    for (before, _), (store, line) in pairwise(instructions_in(function.__code__)):
        is_new = before.opname == "BINARY_OP" and before.argrepr in ("+", "-", "*", "/")
        if store.opname.startswith("STORE_FAST") and (is_new or before.opname.startswith("CALL")):
            name = store.argval[0] if isinstance(store.argval, tuple) else store.argval
            if name in tables:
                return name, line
    return None


def only_returns(function: FunctionType) -> bool:
    """Whether it returns a sum or the like, and has no statement that could write an entry."""
    steps = [each for each, _ in instructions_in(function.__code__)]
    in_place = any(each.opname == "BINARY_OP" and each.argrepr.endswith("=") for each in steps)
    writes = in_place or any(each.opname in ("STORE_SUBSCR", "STORE_SLICE") for each in steps)
    returned = (a for a, b in pairwise(steps) if b.opname == "RETURN_VALUE")
    return not writes and any(each.opname == "BINARY_OP" for each in returned)
