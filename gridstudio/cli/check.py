"""`gridstudio check`: judge the user's V table, Q table or policy."""

import math
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from gridstudio.cli.output import (
    add_output_options,
    add_overwrite_option,
    outputs_from_options,
    print_json,
    print_warnings,
    progress_bar,
)
from gridstudio.cli.world_options import add_actions_option, add_world_options, world_from_options

if TYPE_CHECKING:
    from gridstudio.api.check_result import CheckResult

_SHOWN, _LISTED = 10, 1000
_LARGEST_MAP = 40


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser)
    table = parser.add_argument("table", metavar="TABLE", help="your V table, Q table or policy")
    table.required = False  # with nargs="?" it could not come after an option
    parser.add_argument(
        "--policy",
        metavar="NAME",
        help="random, painted or a policy.csv: the policy that the table values, or with no "
        "table, the policy to judge",
    )
    parser.add_argument(
        "--tolerance", metavar="X", help="how far an entry may be off; default: by its digits"
    )
    add_actions_option(parser)
    parser.add_argument(
        "--picture", metavar="FILE", help="draw yours, the exact one and their difference"
    )
    add_overwrite_option(parser)
    add_output_options(parser, out=False)


def run(args: Namespace) -> int:
    from gridstudio.api.check import check

    if args.picture:
        outputs_from_options(args).check_file(args.picture, "picture")
    with progress_bar("Checking") as progress:
        loaded = world_from_options(args, progress)
        result = check(
            loaded, args.table, args.policy, args.tolerance, actions=args.actions, progress=progress
        )
        if args.picture:
            result.picture(args.picture, overwrite=args.overwrite)
    if args.json:
        print_json(_facts(result))
    else:
        paragraphs = result.on_policy(_SHOWN), result.on_numbers(), _map(result), _listing(result)
        print("\n\n".join("\n".join(lines) for lines in paragraphs if lines))
        print_warnings(result.warnings)
    return 0 if result.right else 1


def _facts(result: "CheckResult") -> dict[str, Any]:
    return {
        "right": result.right,
        "kind": result.kind,
        "verdict": result.verdict,
        "policy_optimal": result.policy_optimal,
        "greedy_return": result.greedy_return,
        "optimal_value": result.optimal_value,
        "wrong_decisions": [each._asdict() for each in result.wrong_decisions(_LISTED)],
        "standing": result.standing,
        "compared": result.compared.sum(),
        "different": result.wrong.sum(),
        "largest_error": result.largest_error,
        "mistakes": [mistake._asdict() for mistake in result.mistakes],
        "remarks": result.remarks,
        "differences": [each._asdict() for each in result.differences(_LISTED)],
        "warnings": result.warnings,
    }


def _map(result: "CheckResult") -> list[str]:
    import numpy as np

    world = result.compiled.world
    if not world.has_map or max(world.space.shape) > _LARGEST_MAP:
        return []
    wrong, compared = result.cells_with(result.wrong), result.cells_with(result.compared)
    key = "X differs, . agrees:"
    # Nearly every entry of a learned table differs, so its decisions tell more.
    decides = result.decisions.wrong.any() and not (result.evaluates or result.mistakes)
    if result.is_policy or (decides and 2 * wrong.sum() > compared.sum()):
        key = "X is a wrong decision on the way, . a right one:"
        wrong = result.cells_with(result.decisions.wrong)
        compared = result.cells_with(result.decisions.on_the_way)
    if not wrong.any() or (wrong == compared).all():
        return []
    rows = np.select([wrong, compared], ["X", "."], " ")
    return [key, *(f"  {' '.join(row)}".rstrip() for row in rows)]


def _listing(result: "CheckResult") -> list[str]:
    differences = result.differences(_SHOWN)
    if not differences or result.is_policy:
        return []
    width = max(len(each.place) for each in differences) + 2
    lines = [] if result.comparison in result.verdict else [result.comparison]
    lines += [f"{'':{width}}{'yours':>16}{'exact':>16}"]
    for _, _, place, yours, exact in differences:
        shown = "missing" if math.isnan(yours) else f"{yours:.9g}"
        lines.append(f"{place:{width}}{shown:>16}{exact + 0:>16.9g}")
    more = result.wrong.sum() - len(differences)
    return [*lines, f"and {more:,} more"] if more else lines
