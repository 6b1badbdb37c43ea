"""Finding the lines at which a user's function reaches beyond its arguments."""

import dis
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
