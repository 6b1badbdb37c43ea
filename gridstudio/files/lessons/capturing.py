"""A world and its learners as the keys of a page, in the fewest words that give them back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.lessons.quantities import with_rules
from gridstudio.files.lessons.worlds import page_world, world_section
from gridstudio.files.toml_text import Data, from_toml, to_toml
from gridstudio.files.worlds.presets import PRESETS, preset_summary
from gridstudio.files.worlds.world_file import spell_unset
from gridstudio.studies.teaching.lesson import LearnerSpec
from gridstudio.world.edits import World


def world_keys(world: World, page: Mapping[str, Any]) -> Data:
    """Return the keys that give a world. If only its rules are new, it stays that of `page`."""
    wanted = world.rules.as_dict()
    for keys in _likely_sources(world, page):
        with suppress(InputError):
            base = page_world(keys, None)
            had = base.rules.as_dict()
            changed = spell_unset({key: wanted[key] for key in wanted if wanted[key] != had[key]})
            found = keys | {"rules": changed} if changed else keys
            if with_rules(base, found) == world:
                return found
    return {"world": world_section(world)}


def _likely_sources(world: World, page: Mapping[str, Any]) -> Iterator[Data]:
    yield {key: page[key] for key in ("world_file", "world") if key in page}
    if world.name:
        yield from ({"world": name} for name in PRESETS if preset_summary(name).title == world.name)


def learner_sections(learners: Sequence[LearnerSpec]) -> list[Data]:
    """Return the `learners` of a page, with the parameters that are not at their defaults."""
    sections = []
    for algorithm, values, seed in learners:
        if algorithm.is_users:
            raise InputError(
                tr("A lesson holds no code, so choose a built-in algorithm for its page.")
            )
        if values.get("policy") == "file":
            raise InputError(
                tr("A lesson holds no policy file. Paint the policy's arrows instead.")
            )
        changed = {
            each.name: values[each.name]
            for each in algorithm.parameters
            if values[each.name] != each.default and each.matters(values)
        }
        section = {"algorithm": algorithm.name, **spell_unset(changed)}
        sections.append(from_toml(to_toml(section | ({"seed": seed} if seed else {}))))
    return sections
