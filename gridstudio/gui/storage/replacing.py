"""Where a command would refuse to write over files, the window asks."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import Answer, ask

_MOST_NAMES = 12


def ask_to_replace(
    window: QWidget, folder: Path, paths: Sequence[Path], replace: Callable[[], object]
) -> None:
    """Ask whether an export may replace `paths`, the files in `folder` that are in its way."""
    names = [str(path.relative_to(folder)) for path in paths]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = ["…"]
    question = tr(
        "These files in '{folder}' have been changed, or are not known to be from an export. "
        "Exporting here would replace or remove them.",
        folder=folder.name or folder,
    )
    answers = [
        Answer(tr("Replace"), tr("Write over those files."), replace),
        Answer(tr("Cancel"), tr("Keep those files, and export nothing.")),
    ]
    ask(window, "\n".join([question, "", *names]), answers, default=-1)
