"""Grid Studio: see and understand tabular reinforcement learning.

Each name is imported when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridstudio.core import notebook
from gridstudio.core.errors import InputError
from gridstudio.core.import_locks import lock_libraries_whole
from gridstudio.core.version import VERSION


def _illustrate(world: Any) -> bytes:
    from gridstudio.api.pictures import notebook_png

    return notebook_png(world)


lock_libraries_whole()
notebook.illustrator = _illustrate

__version__ = VERSION
__all__ = [
    "InputError",
    "RuleError",
    "__version__",
    "assign",
    "check",
    "compare",
    "describe",
    "estimates",
    "expectation",
    "figure",
    "from_arrays",
    "from_env",
    "from_function",
    "grade",
    "load",
    "load_agent",
    "make_env",
    "open_run",
    "parameter",
    "replay",
    "rerun",
    "rule",
    "save_world",
    "solve",
    "table",
    "train",
    "tune",
    "watch",
    "worksheet",
]

_HOMES = {
    "rule": "engine.rules.rule",
    "table": "engine.rules.declaration",
    "estimates": "engine.rules.declaration",
    "parameter": "engine.rules.declaration",
    "expectation": "engine.parts.choosing",
    "RuleError": "engine.rules.mistakes",
    "assign": "api.assign",
    "grade": "api.grade",
    "worksheet": "api.worksheet",
    "check": "api.check",
    "compare": "api.compare",
    "describe": "api.describe",
    "figure": "api.figure",
    "from_arrays": "api.from_arrays",
    "from_env": "api.environments",
    "from_function": "api.from_function",
    "load": "api.load",
    "load_agent": "runs.agents.loading",
    "make_env": "api.environments",
    "open_run": "api.open_run",
    "replay": "api.replay",
    "rerun": "api.rerun",
    "save_world": "api.save_world",
    "solve": "api.solve",
    "train": "api.train",
    "watch": "api.watch",
    "tune": "api.tune",
}

if TYPE_CHECKING:
    from gridstudio.api.assign import assign
    from gridstudio.api.check import check
    from gridstudio.api.compare import compare
    from gridstudio.api.describe import describe
    from gridstudio.api.environments import from_env, make_env
    from gridstudio.api.figure import figure
    from gridstudio.api.from_arrays import from_arrays
    from gridstudio.api.from_function import from_function
    from gridstudio.api.grade import grade
    from gridstudio.api.load import load
    from gridstudio.api.open_run import open_run
    from gridstudio.api.replay import replay
    from gridstudio.api.rerun import rerun
    from gridstudio.api.save_world import save_world
    from gridstudio.api.solve import solve
    from gridstudio.api.train import train
    from gridstudio.api.tune import tune
    from gridstudio.api.watch import watch
    from gridstudio.api.worksheet import worksheet
    from gridstudio.engine.parts.choosing import expectation
    from gridstudio.engine.rules.declaration import estimates, parameter, table
    from gridstudio.engine.rules.mistakes import RuleError
    from gridstudio.engine.rules.rule import rule
    from gridstudio.runs.agents.loading import load_agent
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *_HOMES})
