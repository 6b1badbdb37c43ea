"""Choosing the file of a learner's features, or of the values or the policy that it starts from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gridstudio.core.given_table import GivenTable
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.choosing import choose_rows
from gridstudio.gui.storage.encoding_dialog import when_readable
from gridstudio.runs.live.live_runs import LiveRuns


def choose_given_table(window: QWidget, session: Session, racer: int, name: str) -> None:
    """Ask for a file, and make its table the value of a learner's parameter `name`."""
    setup, notes = session.setups[racer], list[str]()

    def read(path: str | Path) -> None:
        def work(live: LiveRuns, progress: Progress) -> GivenTable:
            from gridstudio.files.user_tables.feature_matrix import feature_matrix
            from gridstudio.files.user_tables.starting import starting_policy, starting_values

            readers: dict[str, Callable[..., GivenTable]] = {
                "initial": starting_values,
                "features": feature_matrix,
            }
            reader = readers.get(name, starting_policy)
            return reader(path, live.drawing, live.drawing.to_mdp(), notes, progress)

        session.call(tr("Reading the table"), work, take)

    def take(table: GivenTable) -> None:
        if racer < len(session.setups) and session.setups[racer].algorithm is setup.algorithm:
            session.retune(racer, {name: table})
            if notes:
                session.message.emit(" ".join(notes))

    titles = {
        "initial": tr("Choose the values to start from"),
        "features": tr("Choose the features"),
    }
    title = titles.get(name, tr("Choose a policy"))
    choose_rows(window, title, lambda path: when_readable(path, window, read))
