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
    """Check my table: compare a V or Q table with the exact one, and name the likely mistakes.

    Parameters:
        table: an array, a DataFrame, or the path of a CSV file.
        policy: the policy that it values, given as for `solve`; without it, the optimum.
        tolerance: how far an entry may be off. Unset, it follows the digits that are written.
        actions: the order of numbered actions: "gymnasium", or a list of their names.

    Example:
        print(gridstudio.check("cliff-walking", "my_q.csv").verdict)
    """
    allowed = TOLERANCE.parse(tolerance)
    compiled, _ = to_compiled_world(world, progress)
    if isinstance(table, str | os.PathLike):
        users_table = read_user_table(
            table, require_world(compiled), compiled.mdp, progress, actions
        )
    else:
        users_table = table_from_array(table, require_world(compiled), compiled.mdp, actions)
    evaluated, notes = None, list[str]()
    if policy is not None:
        name, given = to_policy(compiled, policy, progress, actions, notes)
        evaluated = None if name == "optimal" else compiled.policy(name, 0, given, progress)
    result = check_table(
        compiled, users_table, evaluated, None if allowed is None else float(allowed), progress
    )
    unsaid = [note for note in notes if note not in result.remarks]
    return replace(result, hints=[*result.hints, *unsaid])
