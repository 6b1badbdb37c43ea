"""Gymnasium, both ways. Importing this module registers every preset as an environment."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from gridstudio.api.arguments import WorldLike
from gridstudio.api.load import log_notes
from gridstudio.files.importers.gym_table import (
    read_environment,
    read_registered,
    require_gymnasium,
)
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.world.table import TableWorld

if TYPE_CHECKING:
    from gridstudio.api.environments_world import WorldEnv

ANY_WORLD = "gridstudio/world-v0"


def make_env(world: WorldLike, render_mode: str | None = None, step_cap: int = 0) -> "WorldEnv":
    """The world as a Gymnasium environment, with no wrapper between you and its `P`."""
    require_gymnasium()
    import gymnasium

    env: Any = gymnasium.make(ANY_WORLD, world=world, render_mode=render_mode, step_cap=step_cap)
    bare: WorldEnv = env.unwrapped
    return bare


def from_env(env: Any, gamma: float = 1.0, *, check: bool = True, **options: Any) -> TableWorld:
    """An environment that has a table `P`, or its registered id with options for `make`.

    A copy of it is played, wrappers and all, and it is refused if it does not do what `P` says.
    With `check=False` the table is taken on trust.
    """
    notes: list[str] = []
    if isinstance(env, str):
        world = read_registered(env, notes, check=check, options=options)
    else:
        world = read_environment(env, notes, check=check)
    log_notes(notes)
    world.rules = world.rules.changed(gamma=gamma)
    return world


def _register() -> None:
    import gymnasium

    entry_point = "gridstudio.api.environments_world:WorldEnv"
    gymnasium.register(ANY_WORLD, entry_point)
    for name in PRESETS:
        gymnasium.register(f"gridstudio/{name}-v0", entry_point, kwargs={"world": name})


if find_spec("gymnasium"):
    _register()
