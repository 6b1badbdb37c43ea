"""`gridstudio.check`."""

import os
from dataclasses import replace
from typing import Any

from gridstudio.api.arguments import WorldLike, to_compiled_world, to_policy
from gridstudio.api.results import require_world
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import later
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.files.user_tables.reading import read_user_table, table_from_array
from gridstudio.studies.checking.check import Check, check_table

TOLERANCE = Parameter(
    "tolerance",
    later("Tolerance"),
    later("How far an entry may be off. Unset, it follows the digits that are written."),
    None,
    low=0,
    high=1e15,
    optional=True,
)


def check(
    world: WorldLike,
    table: Any,
    policy: Any = None,
    tolerance: float | str | None = None,
    *,
    actions: ActionNames = None,
    progress: Progress = no_progress,
) -> Check:
    """Compare a V or Q table, as an array or a CSV file, with the exact one.

    That is the optimum, or the values of `policy`, which is given as for `solve`. `actions` is
    the order of the table's and the policy's numbered actions: "gymnasium", or a list of names.
    """
    allowed = TOLERANCE.parse(tolerance)
    compiled, _ = to_compiled_world(world, progress)
    if isinstance(table, str | os.PathLike):
        own = read_user_table(table, require_world(compiled), compiled.mdp, progress, actions)
    else:
        own = table_from_array(table, require_world(compiled), compiled.mdp, actions)
    chances, notes = None, list[str]()
    if policy is not None:
        name, given = to_policy(compiled, policy, progress, actions, notes)
        chances = None if name == "optimal" else compiled.policy(name, 0, given, progress)
    result = check_table(
        compiled, own, chances, None if allowed is None else float(allowed), progress
    )
    unsaid = [note for note in notes if note not in result.remarks]
    return replace(result, hints=[*result.hints, *unsaid])
