"""The worlds that ship with Grid Studio. Listing them loads no numpy."""

import tomllib
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, later, tr
from gridstudio.files.resources import resource_folder

if TYPE_CHECKING:
    from gridstudio.world.edits import World

# By the heading under which they are listed.
PRESET_GROUPS = {
    later("Gridworlds"): (
        *("garden", "sutton-4x4", "teleport-5x5", "russell-norvig-4x3", "discount-grid"),
        *("forbidden-5x5", "frozen-lake-4x4", "frozen-lake-8x8", "flower-quest"),
    ),
    later("Cliffs and wind"): ("cliff-walking", "cliff-pits", "windy", "windy-king", "windy-gusts"),
    later("Mazes"): ("dyna-maze", "blocking-maze", "shortcut-maze", "four-rooms", "key-and-door"),
    later("Walks and chains"): ("random-walk", "random-walk-19", "random-walk-1000", "river-swim"),
    later("Games and decisions"): (
        *("bandit-10", "gambler", "blackjack", "jacks-car-rental", "recycling-robot", "forest"),
        "braised-pork",
    ),
    later("Counterexamples"): ("maximization-bias", "baird", "short-corridor"),
}
PRESETS = tuple(name for names in PRESET_GROUPS.values() for name in names)


class PresetSummary(NamedTuple):
    """A preset's title and description, in English, to be passed to `tr`."""

    title: str
    description: str


def preset_name(typed: str) -> str:
    """A name as `PRESETS` would spell it."""
    return typed.strip().lower().replace("_", "-").replace(" ", "-")


def preset_summary(name: str) -> PresetSummary:
    data = _head(name)
    return PresetSummary(data["name"], data["description"])


def preset_suggestion(name: str) -> dict[str, Any]:
    return dict(_head(name).get("suggested", {}))


def load_preset(name: str) -> "World":
    from gridstudio.files.worlds.world_file import world_from_dict

    return world_from_dict(_read(name))


@cache
def _head(typed: str) -> dict[str, Any]:
    """Return what is said of a preset. It is shared, so no world is made of it."""
    return _read(typed)


def _read(typed: str) -> dict[str, Any]:
    name = preset_name(typed)
    if name not in PRESETS:
        problem = tr("There is no preset '{name}'.", name=typed)
        raise InputError(f"{problem} {did_you_mean(name, PRESETS)}")
    return tomllib.loads((resource_folder() / "worlds" / f"{name}.toml").read_text("utf-8"))
