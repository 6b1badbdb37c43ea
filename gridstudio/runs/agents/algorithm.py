"""A user's own Python class, as an algorithm that runs beside ours."""

import hashlib
import inspect
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Limit, Part
from gridstudio.algorithms.engine.memory import Table
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.algorithms.parts.chance import seeded
from gridstudio.algorithms.parts.core import CORE
from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import reading
from gridstudio.core.text import later, tr
from gridstudio.core.watchdog import call_watched
from gridstudio.mdp.model import Mdp
from gridstudio.runs.agents.agent_class import AgentClass
from gridstudio.runs.agents.calls import AgentError as AgentError
from gridstudio.runs.agents.calls import reporting
from gridstudio.runs.agents.host import Host

_AXES = {"q": ("states", "actions"), "values": ("states",)}
_FAMILIES = {Limit.GIVEN_POLICY: Family.PREDICTION, Limit.BEST_SOFT_POLICY: Family.ON_POLICY}


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnAgent(Algorithm):
    """It has no instance, table or tick until `for_run` has given it a world."""

    agent_class: AgentClass
    origin: str  # "FILE.py:Class", or the name of an importable class
    remake: tuple[Any, ...]
    host: Host | None = None

    def settle(self, given: Mapping[str, Any]) -> dict[str, Value]:
        """Each value is as the constructor gets it, so that a count reads 3 and not 3.0."""
        values, own = super().settle(given), self.agent_class
        arguments = own.arguments(values)
        return values | {name: arguments[each] for name, each in own.argument_of.items()}

    def for_run(
        self, mdp: Mdp, parameters: Mapping[str, Value], seed: int, chances: Floats | None
    ) -> "OwnAgent":
        """A copy with an instance of its own, made for this world."""
        host = Host(self.agent_class, mdp, parameters, seeded(seed) % 2**32, chances)
        table = Table(host.table, np.float64, _AXES[host.table])
        own = Part(tables=(table,), adapt=host.adapt, renumber=host.renumber)
        parts = (CORE, self.agent_class.part, own, ACTING)
        return replace(self, parts=parts, tick=host.work, host=host)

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


def _declare(cls: type, origin: str, remake: tuple[Any, ...]) -> OwnAgent:
    agent_class = AgentClass(cls)
    return OwnAgent(
        name=cls.__name__,
        title=cls.__name__,
        family=_FAMILIES.get(agent_class.limit, Family.OFF_POLICY),
        summary=later("Your own agent. It runs without rewind or explanations."),
        equation="",
        tick=lambda run: None,
        explain=lambda run: [],
        parts=(CORE, agent_class.part, ACTING),
        limit=agent_class.limit,
        foreign=True,
        agent_class=agent_class,
        origin=origin,
        remake=remake,
    )
