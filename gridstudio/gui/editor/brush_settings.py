"""What the user has chosen to paint with."""

import math
from dataclasses import dataclass

import numpy as np

from gridstudio.core.text import later
from gridstudio.world.cells import KIND_NAMES, Kind, Variants
from gridstudio.world.edits.inks import Ink, arrows_ink, group_ink, kind_ink, reward_ink, wind_ink
from gridstudio.world.moves import RIGHT, UP

MAX_BRUSH = 32

# By name: the title, the tooltip and the shortcut.
INKS = {
    **{
        kind.traits.name: (kind.traits.title, kind.traits.tooltip, kind.traits.shortcut)
        for kind in sorted(Kind, key=lambda kind: (kind is Kind.FLOOR, kind.traits.shortcut))
    },
    "wind": (later("Wind"), later("Wind blows the agent on as it leaves a cell."), "W"),
    "reward": (later("Reward"), later("Click a cell to give it a reward of its own."), "V"),
    "arrows": (later("Arrows"), later("Paint a policy for a prediction to evaluate."), "A"),
    "group": (later("Group"), later("With groups, cells of one number share a weight."), "U"),
}


@dataclass(frozen=True)
class BrushSettings:
    name: str = "wall"  # one of `INKS`
    size: int = 1
    wind_direction: int = UP
    wind_strength: int = 1
    arrows: int = 1 << RIGHT
    group: int = 1
    reward: float | None = 1.0
    reward_sd: float | None = None
    # By `Variants.name`, each as a cell's `variant`.
    colour: int = 0
    direction: int = RIGHT
    weight: int = 0

    @property
    def kind(self) -> Kind | None:
        return Kind(KIND_NAMES.index(self.name)) if self.name in KIND_NAMES else None

    @property
    def variants(self) -> Variants | None:
        return None if self.kind is None else self.kind.traits.variants

    def variant_for(self, kind: Kind) -> int:
        return getattr(self, kind.traits.variants.name) if kind.traits.variants else 0

    @property
    def ink(self) -> Ink:
        if self.kind is not None:
            return kind_ink(self.kind, variant=self.variant_for(self.kind))
        if self.name == "wind":
            return wind_ink(self.wind_direction, self.wind_strength)
        if self.name == "reward":
            return reward_ink(self.reward, self.reward_sd)
        if self.name == "group":
            return group_ink(self.group)
        return arrows_ink(self.arrows)

    def picked_from(self, cell: np.void) -> dict[str, object]:
        """The settings that paint this cell. Of its layers, the one in use comes first."""
        found: dict[str, dict[str, object]] = {}
        if cell["kind"] != Kind.FLOOR:
            traits = Kind(cell["kind"]).traits
            variants = traits.variants
            found[traits.name] = {variants.name: int(cell["variant"])} if variants else {}
        if cell["wind_strength"]:
            found["wind"] = {name: int(cell[name]) for name in ("wind_direction", "wind_strength")}
        own = {name: float(cell[name]) for name in ("reward", "reward_sd")}
        if not all(map(math.isnan, own.values())):
            found["reward"] = {name: None if math.isnan(own[name]) else own[name] for name in own}
        if cell["arrows"]:
            found["arrows"] = {"arrows": int(cell["arrows"])}
        if cell["group"]:
            found["group"] = {"group": int(cell["group"])}
        name = self.name if self.name in found else next(iter(found), "floor")
        return {"name": name, **found.get(name, {})}
