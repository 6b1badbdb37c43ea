"""Runs that another system saved, whose C library rounds exp, pow and log in its own way."""

import platform

from gridstudio.core.text import tr
from gridstudio.runs.events import SetParameters
from gridstudio.runs.rounding import rounds_by_system
from gridstudio.runs.run import Run


def this_system() -> str:
    return f"{platform.system()} {platform.machine()}"


def other_system_notes(run: Run, saved_on: str) -> list[str]:
    """A warning, if the run might not repeat here. An older file does not say where it is from."""
    changes = [each for _, _, each in run.events if isinstance(each, SetParameters)]
    settings = [run.origin.parameters, *(change.parameters for change in changes)]
    may_differ = any(rounds_by_system(run.algorithm, each) for each in settings)
    if saved_on in ("", this_system()) or not may_differ:
        return []
    return [
        tr(
            "This run was saved on another system, which rounds some of its numbers differently. "
            "Its tables are as saved, but rewinding may show other steps than it took there."
        )
    ]
