"""The arguments of every command that reads a world."""

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import FILE_PARAMETERS, with_encoding
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.files.worlds.loading import Loaded

# The arguments that may be paths of the user's text files.
_TEXT_FILES = (
    "world",
    "table",
    "steps_log",
    "students",
    "policy",
    *(f"parameter_{name}" for name in FILE_PARAMETERS),
)


def add_world_options(parser: ArgumentParser, optional: bool = False) -> None:
    parser.add_argument(
        "world",
        metavar="WORLD",
        nargs="?" if optional else None,
        help="a preset's name, a world file, or a map (text, CSV, xlsx, picture, .mdp and more)",
    )
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="of your text files, if not UTF-8: gbk, cp1252, utf-16; for one file, FILE=NAME",
    )
    group = parser.add_argument_group("the world")
    group.add_argument("--like", metavar="PRESET", help="use this preset's rules and rewards")
    group.add_argument("--gamma", metavar="G", help="the discount, from 0 to 1")
    group.add_argument(
        "--set",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="any other rule, such as step_reward=-0.04, slip=0.2 or moves=king; repeatable",
    )
    group.add_argument("--start", metavar="R,C", help="replace the map's start")
    group.add_argument("--goal", metavar="R,C", help="replace the map's goal")
    group.add_argument(
        "--legend",
        metavar="TEXT",
        action="append",
        default=[],
        help='what a map\'s symbols mean, as in "F=goal,2=start"',
    )


def add_actions_option(parser: ArgumentParser, dest: str = "actions") -> None:
    parser.add_argument(
        "--actions",
        dest=dest,
        metavar="ORDER",
        help="the order of numbered actions in your files: gymnasium, or names as in "
        "left,down,right,up",
    )


def name_encodings(args: Namespace) -> None:
    """Have the paths among a command's arguments carry the encoding that --encoding gives them."""
    given = vars(args)
    if given.get("encoding") is None:
        return
    files = {name: given[name] for name in _TEXT_FILES if given.get(name)}
    encoded = with_encoding(args.encoding, *files.values(), *given.get("other_worlds", ()))
    given.update(zip(files, encoded, strict=False))
    if "other_worlds" in given:
        args.other_worlds = encoded[len(files) :]


def changes_world(args: Namespace) -> bool:
    return any((args.like, args.gamma, args.set, args.start, args.goal, args.legend))


def world_from_options(args: Namespace, progress: Progress = no_progress) -> "Loaded":
    from gridstudio.files.worlds.loading import read_world

    return read_world(
        args.world,
        ",".join(args.legend),
        progress,
        like=args.like,
        gamma=args.gamma,
        start=args.start,
        goal=args.goal,
        rules=typed_rules(args),
    )


def typed_rules(args: Namespace) -> dict[str, str]:
    """Return the text that --set gives each rule."""
    settings = {}
    for setting in args.set:
        # Several may share one --set, with commas between them.
        for part in re.split(",(?=[^,=]*=)", setting):
            name, equals, value = part.partition("=")
            if not equals:
                raise InputError(tr("--set takes NAME=VALUE, not '{text}'.", text=part))
            settings[name] = value
    return settings
