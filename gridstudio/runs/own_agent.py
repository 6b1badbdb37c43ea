"""A user's own Python class, as an algorithm that runs beside ours."""

import hashlib
import inspect
import math
import os
import sys
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Memory, Table
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.core import CORE
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import reading
from gridstudio.core.text import later, tr
from gridstudio.core.watchdog import call_watched
from gridstudio.mdp.model import Mdp
from gridstudio.runs.agent_calls import CONSTRUCTOR, Call, reporting
from gridstudio.runs.agent_calls import AgentError as AgentError
from gridstudio.runs.agent_host import Generators, Host, create

_TABLES = {"q": "q", "Q": "q", "q_table": "q", "values": "values", "v": "values", "V": "values"}
_AXES = {"q": ("states", "actions"), "values": ("states",)}
# A trial instance, in a world of the cliff's size, shows which table the class keeps.
_TRIAL = {"states": 48, "actions": 4, "gamma": 1.0}
_SHARES = ("alpha", "epsilon", "lambda")
_TAKEN = {
    *(name for part in (CORE, ACTING) for name in (*part.settings, *part.numbers)),
    *(table.name for part in (CORE, ACTING) for table in part.tables),
    *("step_cap", "layout", "block", "tables", "host", "chances", "preferences", *_AXES),
    *dir(Memory),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnAgent(Algorithm):
    origin: str  # "FILE.py:Class", or the name of an importable class
    remake: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process makes its own from the class, or from the text of its file."""
        return self.remake


def as_algorithm(cls: type) -> OwnAgent:
    """The constructor's numeric defaults become the algorithm's parameters."""
    if not _is_agent(cls):
        raise InputError(
            tr(
                "An agent is a class with act and learn methods, which {name} is not.",
                name=getattr(cls, "__name__", repr(cls)[:80]),
            )
        )
    return _declare(cls, f"{cls.__module__}.{cls.__qualname__}", (as_algorithm, (cls,)))


def load_agent(source: str | os.PathLike[str], progress: Progress = no_progress) -> OwnAgent:
    """Run "FILE.py" and take its one agent, or the one that "FILE.py:Class" names."""
    file, colon, name = os.fspath(source).rpartition(":")
    if not colon or not name.isidentifier():
        file, name = os.fspath(source), ""
    path = Path(file).expanduser()
    with reading(path) as opened:
        code = opened.read()
    return call_watched(partial(_from_code, code, path.absolute(), name), progress)


@lru_cache(maxsize=16)
def _from_code(code: bytes, path: Path, name: str) -> OwnAgent:
    module = ModuleType("gridstudio_agent_" + hashlib.sha256(code + bytes(path)).hexdigest()[:12])
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # as for any script, the files beside it import
    with reporting(path.name):
        exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    cls = _pick(module, path.name, name)
    return _declare(cls, f"{path}:{cls.__name__}", (_from_code, (code, path, name)))


def _is_agent(cls: object) -> bool:
    methods = (getattr(cls, name, None) for name in ("act", "learn"))
    return isinstance(cls, type) and all(map(callable, methods)) and not inspect.isabstract(cls)


def _pick(module: ModuleType, file: str, name: str) -> type:
    agents: dict[str, type] = {key: each for key, each in vars(module).items() if _is_agent(each)}
    if name in agents:
        return agents[name]
    own = {each for each in agents.values() if each.__module__ == module.__name__}
    if not agents:
        raise InputError(tr("{file} has no class with act and learn methods.", file=file))
    if not name and len(choices := own or set(agents.values())) == 1:
        return choices.pop()
    raise InputError(
        tr(
            "Name an agent of {file}, as in {file}:{first}. It has: {names}.",
            file=file,
            first=next(iter(agents)),
            names=", ".join(agents),
        )
    )


def _host(run: Memory) -> Host:
    host: Host = vars(run)["host"]
    return host


def _parameters(constructor: Call) -> dict[str, Parameter]:
    """By the name of the constructor's argument."""
    found = {}
    for argument, default in constructor.defaults.items():
        name = argument.lower().rstrip("_")
        if type(default) in (bool, int, float) and math.isfinite(default) and name not in _TAKEN:
            share = name in _SHARES and 0 <= default <= 1
            found[argument] = Parameter(
                name,
                argument,
                later("Passed to your agent's constructor."),
                float(default) if share else default,
                low=0 if share else -1e15,
                high=1 if share else 1e15,
            )
    return found


def _declare(cls: type, origin: str, remake: tuple[Any, ...]) -> OwnAgent:
    constructor = Call(cls, CONSTRUCTOR, f"{cls.__name__}.__init__")
    with Generators(0).installed(), reporting(cls.__name__):
        trial = create(cls, constructor, _TRIAL, 0)
        attribute = next((name for name in _TABLES if hasattr(trial, name)), None)
    if attribute is None:
        raise AgentError(
            tr("{agent} must make a q or a values array in its constructor.", agent=cls.__name__)
        )
    table, parameters = _TABLES[attribute], _parameters(constructor)

    def adapt(run: Memory, mdp: Mdp) -> None:
        if "host" not in vars(run):
            vars(run)["host"] = Host(cls, constructor, attribute, table, run.rng % 2**32)
        settings = {name: getattr(run, each.identifier) for name, each in parameters.items()}
        _host(run).adapt(run, mdp, settings)

    own = Part(
        parameters=tuple(parameters.values()),
        tables=(Table(table, np.float64, _AXES[table]),),
        adapt=adapt,
        renumber=lambda run, renumbering: _host(run).renumber(run, renumbering),
    )
    return OwnAgent(
        name=cls.__name__,
        title=cls.__name__,
        family=Family.OFF_POLICY if table == "q" else Family.PREDICTION,
        summary=later("Your own agent. It runs without rewind or explanations."),
        equation="",
        tick=lambda run: _host(run).work(run),
        explain=lambda run: [],
        parts=(CORE, own, ACTING),
        foreign=True,
        origin=origin,
        remake=remake,
    )
