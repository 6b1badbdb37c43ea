"""The worlds of a comparison: several, generated in several sizes, or with lists of rules."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from gridstudio.api.arguments import WorldLike, to_compiled_world
from gridstudio.api.results import require_world
from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_size
from gridstudio.core.parameters import Parameter, Value, parse_all
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.worlds.options import apply_options
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.experiments.plan import as_lists, listed
from gridstudio.studies.experiments.worlds import (
    SIZE,
    WORLD,
    SweptWorld,
    check_compiled,
    check_worlds,
    rules_of,
)
from gridstudio.world.edits import World
from gridstudio.world.generators.catalogue import GENERATORS, generate, parse_size
from gridstudio.world.rules import RULES

Settings = dict[str, Value]


def sweep_worlds(
    sources: Sequence[WorldLike],
    sizes: Any = None,
    rules: Mapping[str, Any] = {},
    seed: int = 0,
    progress: Progress = no_progress,
    prepare: Callable[[World], object] = lambda world: None,
) -> tuple[list[SweptWorld], list[str]]:
    """Return each world with every combination of `rules`, and the notes from reading them.

    With `sizes`, a source that is a generator's name makes a world of each size from `seed`, which
    `prepare` may change. `rules` may then hold that generator's parameters too.
    """
    if not sources:
        raise InputError(tr("Give at least one world."))
    lists, notes = as_lists(rules), list[str]()
    kinds = [each if is_generated(each, sizes) else None for each in sources]
    if sizes is not None and not any(kinds):
        names = ", ".join(GENERATORS)
        raise InputError(tr("Sizes are for a generator: give one of {names}.", names=names))
    shapes = parse_sizes(sizes) if any(kinds) else []
    combinations = math.prod(map(len, lists.values()))
    count = combinations * sum(len(shapes) if kind else 1 for kind in kinds)
    cells = combinations * sum(map(math.prod, shapes)) * sum(map(bool, kinds))
    check_worlds(count, cells)

    swept: list[SweptWorld] = []
    seen = Counter[str]()
    for source, kind in zip(sources, kinds, strict=True):
        if kind:
            name, made = (
                GENERATORS[str(kind)].title,
                _generated(str(kind), shapes, lists, seed, prepare),
            )
        else:
            compiled, assumed = to_compiled_world(source, progress)
            notes += assumed
            name, made = require_world(compiled).name, _with_rules(compiled, lists)
        seen[name := name or "world"] += 1
        name = name if seen[name] == 1 else f"{name} ({seen[name]})"
        for compiled, settings in made:
            progress(None)
            swept.append(SweptWorld(compiled, {WORLD: name, **settings}))
            check_compiled(count, swept)
    return _told_apart(swept), list(dict.fromkeys(notes))


def parse_sizes(sizes: Any) -> list[tuple[int, int]]:
    shapes = list(dict.fromkeys(map(parse_size, listed("sizes", sizes))))
    for shape in shapes:
        check_size(*shape)
    return shapes


def is_generated(source: Any, sizes: Any) -> bool:
    return sizes is not None and isinstance(source, str) and source in GENERATORS


def _generated(
    kind: str,
    shapes: list[tuple[int, int]],
    lists: Mapping[str, list[Any]],
    seed: int,
    prepare: Callable[[World], object],
) -> Iterator[tuple[CompiledWorld, Settings]]:
    own = GENERATORS[kind].parameters
    layouts = {each.name: lists[each.name] for each in own if each.name in lists}
    rules = {name: values for name, values in lists.items() if name not in layouts}
    for (rows, cols), layout in product(shapes, rule_combinations(own, layouts)):
        world = generate(kind, rows, cols, seed, no_progress, **layout)
        prepare(world)
        if len(shapes) > 1:
            world.name = GENERATORS[kind].title
        size = rows if rows == cols else f"{rows}x{cols}"
        for settings in rule_combinations(rules_of(world), rules):
            yield _changed(world, settings), {SIZE: size, **layout, **settings}


def _with_rules(
    compiled: CompiledWorld, lists: Mapping[str, list[Any]]
) -> Iterator[tuple[CompiledWorld, Settings]]:
    # A rule that the world does not obey is refused in the words of `apply_options`.
    for settings in rule_combinations([*RULES, *rules_of(compiled.world)], lists):
        yield _changed(compiled.world, settings) if settings else compiled, settings


def _changed(world: World, rules: Settings) -> CompiledWorld:
    world = world.copy()
    apply_options(world, rules=rules)
    return CompiledWorld(world, world.to_mdp())


def rule_combinations(
    declared: Sequence[Parameter], lists: Mapping[str, list[Any]]
) -> list[Settings]:
    """Return every distinct combination of these values, validated."""
    known = list(dict.fromkeys(each.name for each in declared))
    for name in (name for name in lists if name not in known):
        problem = tr("There is no rule '{name}'.", name=name)
        raise InputError(f"{problem} {did_you_mean(name, known)}")
    parsed = {
        name: dict.fromkeys(
            parse_all(declared, {name: each}, tr("A world"))[name] for each in given
        )
        for name, given in lists.items()
    }
    return [dict(zip(parsed, values, strict=True)) for values in product(*parsed.values())]


def _told_apart(swept: list[SweptWorld]) -> list[SweptWorld]:
    """Keep only the settings in which the worlds differ."""
    names = dict.fromkeys(name for each in swept for name in each.settings)
    varied = [name for name in names if len({repr(each.settings.get(name)) for each in swept}) > 1]
    return [
        SweptWorld(compiled, {name: settings[name] for name in varied if name in settings})
        for compiled, settings in swept
    ]
