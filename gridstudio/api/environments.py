"""Gymnasium, both ways. Importing this module registers every preset as an environment."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from gridstudio.api.arguments import WorldLike, is_environment
from gridstudio.api.load import keep_notes
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import tr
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


@checked
def make_env(
    world: WorldLike, render_mode: str | None = None, step_cap: int = 0, observation: str = "state"
) -> "WorldEnv":
    """Return a world as a Gymnasium environment, with no wrapper between you and its `P`.

    Parameters:
        world: a world, a preset's name or a path.
        render_mode: "rgb_array", for `render` to return a picture.
        step_cap: the steps after which an episode is truncated. With 0, as for our learners.
        observation: "state", its id; or, as float32 for a network, "coordinates" or "one-hot".

    Example:
        state, info = gridstudio.make_env("windy").reset(seed=0)
    """
    require_gymnasium()
    import gymnasium

    env: Any = gymnasium.make(
        ANY_WORLD, world=world, render_mode=render_mode, step_cap=step_cap, observation=observation
    )
    bare: WorldEnv = env.unwrapped
    return bare


@checked
def from_env(env: Any, gamma: float = 1.0, *, check: bool = True, **options: Any) -> TableWorld:
    """Return a Gymnasium environment as a table MDP, with its states and actions by number.

    Parameters:
        env: an environment that has a table `P`, or a registered id.
        gamma: the discount, which an environment does not have.
        check: play a copy of it, wrappers and all, and refuse it if it does not do what `P` says.
        options: for `gymnasium.make`, with an id.

    Example:
        gridstudio.from_env("FrozenLake-v1", gamma=0.99, map_name="8x8")
    """
    notes: list[str] = []
    if isinstance(env, str):
        world = read_registered(env, notes, check=check, options=options)
    elif not is_environment(env):
        raise refusal("env", tr("an environment with a table P, or a registered id"), env)
    else:
        world = read_environment(env, notes, check=check)
    keep_notes(world, notes)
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
