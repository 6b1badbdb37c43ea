"""`gridstudio new`: generate a world and write it to a file."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from gridstudio.cli.output import add_overwrite_option, outputs_from_options, print_json
from gridstudio.core.parameters import parse_whole
from gridstudio.world.generators.catalogue import GENERATORS, generate, parse_size

_PARAMETERS = {each.name: each for kind in GENERATORS.values() for each in kind.parameters}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", type=str.lower, help=", ".join(GENERATORS))
    parser.add_argument("--size", metavar="ROWSxCOLS", required=True, help="such as 21x31")
    parser.add_argument("--seed", metavar="S", default=0, help="default: 0")
    parser.add_argument(
        "--out",
        metavar="FILE",
        required=True,
        help="a plain map if it ends in .txt or .csv, and otherwise a world file",
    )
    add_overwrite_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    for name, parameter in _PARAMETERS.items():
        defaults = ", ".join(
            f"{each.default} for {kind.name}"
            for kind in GENERATORS.values()
            for each in kind.parameters
            if each.name == name
        )
        flag = f"--{name.replace('_', '-')}"
        parser.add_argument(flag, metavar="X", help=f"{parameter.help} Default: {defaults}.")


def run(args: Namespace) -> int:
    from gridstudio.files.importers.maps import write_world

    (rows, cols), seed = parse_size(args.size), parse_whole("seed", args.seed, 0, 2**256)
    given = {name: value for name in _PARAMETERS if (value := getattr(args, name)) is not None}
    world = generate(args.kind, rows, cols, seed, **given)

    notes = outputs_from_options(args).write_world(args.out, partial(write_world, world))
    if args.json:
        facts = {"kind": args.kind, "rows": rows, "cols": cols, "seed": seed}
        print_json(facts | {"out": args.out, "warnings": notes})
        return 0
    print(f"Wrote {args.out}: {args.kind}, {rows} x {cols}, seed {seed}.")
    for note in notes:
        print(note, file=sys.stderr)
    return 0
