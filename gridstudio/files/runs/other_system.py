"""Runs that another system saved, whose C library rounds exp, pow and log in its own way."""

import platform
from collections.abc import Mapping

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.runs.events import SetParameters
from gridstudio.runs.run import Run


def this_system() -> str:
    return f"{platform.system()} {platform.machine()}"


def other_system_notes(run: Run, saved_on: str) -> list[str]:
    """A warning, if the run might not repeat here. An older file does not say where it is from."""
    changes = [each for _, _, each in run.events if isinstance(each, SetParameters)]
    settings = [run.origin.parameters, *(change.parameters for change in changes)]
    may_differ = run.algorithm.is_users_rule or any(map(_rounds_by_system, settings))
    if saved_on in ("", this_system()) or not may_differ:
        return []
    return [
        tr(
            "This run was saved on another system, which rounds some of its numbers differently. "
            "Its tables are as saved, but rewinding may show other steps than it took there."
        )
    ]


def _rounds_by_system(parameters: Mapping[str, Value]) -> bool:
    schedules = parameters.get("alpha_schedule"), parameters.get("epsilon_schedule")
    return (
        "policy_alpha" in parameters  # a softmax policy
        or "simulations" in parameters  # tree search, by UCB
        or parameters.get("exploration") in ("softmax", "ucb")
        or parameters.get("features") == "fourier"
        or "decay" in schedules
        or ("1/n" in schedules and parameters.get("alpha_power") != 1)
    )
