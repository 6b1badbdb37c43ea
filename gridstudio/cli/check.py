"""`gridstudio check`: compare the user's V or Q table with the exact one."""

import math
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from gridstudio.cli.output import add_output_options, print_json, print_warnings, progress_bar
from gridstudio.cli.world_options import add_actions_option, add_world_options, world_from_options

if TYPE_CHECKING:
    from gridstudio.studies.checking.check import Check

_SHOWN, _LISTED = 10, 1000
_LARGEST_MAP = 40


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("table", metavar="TABLE.csv", help="your V or Q table")
    parser.add_argument(
        "--policy", metavar="NAME", help="check a policy's values: random, painted or a policy.csv"
    )
    parser.add_argument(
        "--tolerance", metavar="X", help="how far an entry may be off; default: by its digits"
    )
    add_actions_option(parser)
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    from gridstudio.api.check import check

    with progress_bar("Checking") as progress:
        loaded = world_from_options(args, progress)
        result = check(
            loaded, args.table, args.policy, args.tolerance, actions=args.actions, progress=progress
        )
    if args.json:
        print_json(_facts(result) | {"warnings": loaded.notes})
    else:
        print("\n".join([result.verdict, *result.remarks, *_map(result), *_listing(result)]))
        print_warnings(loaded.notes)
    return 0 if result.right else 1


def _facts(result: "Check") -> dict[str, Any]:
    return {
        "right": result.right,
        "kind": result.kind,
        "compared": result.compared.sum(),
        "different": result.wrong.sum(),
        "largest_error": result.largest_error,
        "mistakes": [mistake._asdict() for mistake in result.mistakes],
        "remarks": result.remarks,
        "differences": [each._asdict() for each in result.differences(_LISTED)],
    }


def _map(result: "Check") -> list[str]:
    import numpy as np

    world = result.compiled.world
    if not world.has_map or max(world.space.shape) > _LARGEST_MAP:
        return []
    wrong, compared = result.cells_with(result.wrong), result.cells_with(result.compared)
    if not wrong.any():
        return []
    rows = np.select([wrong, compared], ["X", "."], " ")
    return ["", "X differs, . agrees:", *(f"  {' '.join(row)}".rstrip() for row in rows)]


def _listing(result: "Check") -> list[str]:
    differences = result.differences(_SHOWN)
    if not differences:
        return []
    width = max(len(each.place) for each in differences) + 2
    lines = ["", f"{'':{width}}{'yours':>16}{'exact':>16}"]
    for _, _, place, yours, exact in differences:
        shown = "missing" if math.isnan(yours) else f"{yours:.9g}"
        lines.append(f"{place:{width}}{shown:>16}{exact + 0:>16.9g}")
    more = result.wrong.sum() - len(differences)
    return [*lines, f"and {more:,} more"] if more else lines
