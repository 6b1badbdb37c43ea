"""File dialogs that do not block."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from gridstudio.core.text import tr
from gridstudio.files.rows.source import ROW_SUFFIXES
from gridstudio.files.runs.project_paths import PROJECT_SUFFIX
from gridstudio.files.worlds.loading import map_suffixes
from gridstudio.gui.widgets.controls import Answer, ask, cancel_answer

Chosen = Callable[[Path], object]


def choose_to_open(window: QWidget, folder: Path, chosen: Chosen) -> None:
    kinds = dict.fromkeys((PROJECT_SUFFIX, *map_suffixes()), tr("Projects, worlds and maps"))
    choose_to_read(window, tr("Open a project, a world or a map"), kinds, chosen, folder)


def choose_rows(window: QWidget, title: str, chosen: Chosen, folder: Path = Path()) -> None:
    """Ask for a file of any kind that holds rows: a table, a policy or a log."""
    choose_to_read(window, title, dict.fromkeys(ROW_SUFFIXES, tr("Tables")), chosen, folder)


def choose_to_read(
    window: QWidget, title: str, kinds: Mapping[str, str], chosen: Chosen, folder: Path = Path()
) -> None:
    """Ask for a file to read. `kinds` names each suffix on offer."""
    filters = [
        f"{name} ({' '.join(f'*{suffix}' for suffix in kinds if kinds[suffix] == name)})"
        for name in dict.fromkeys(kinds.values())
    ]
    dialog = _dialog(window, title, folder)
    dialog.setNameFilters([*filters, f"{tr('All files')} (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()


def choose_folder(window: QWidget, title: str, folder: Path, chosen: Chosen) -> None:
    dialog = _dialog(window, title, folder, _FolderDialog)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()


def choose_to_write(
    window: QWidget, title: str, proposed: Path, kinds: Mapping[str, str], chosen: Chosen
) -> None:
    """Ask where to write. The path always ends in one of the suffixes that `kinds` names."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = _dialog(window, title, proposed.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.selectFile(proposed.name + next(iter(kinds)))

    def accepted() -> None:
        typed = Path(dialog.selectedFiles()[0])
        suffix = suffixes.get(dialog.selectedNameFilter(), next(iter(kinds)))
        path = typed if typed.suffix.lower() in kinds else Path(f"{typed}{suffix}")
        if path == typed or not path.exists():
            chosen(path)
            return
        # The dialog has only asked about the name as it was typed.
        replace = Answer(tr("Replace"), tr("Write over that file."), lambda: chosen(path))
        question = tr("{name} already exists. Replace it?", name=path.name)
        ask(window, question, [replace, cancel_answer()], default=-1)

    dialog.accepted.connect(accepted)
    dialog.open()


class _FolderDialog(QFileDialog):
    def accept(self) -> None:
        """The name of a folder that is still to be made is an answer too."""
        if all(Path(name).exists() for name in self.selectedFiles()):
            super().accept()
        else:
            QDialog.accept(self)


def _dialog(
    window: QWidget, title: str, folder: Path, kind: type[QFileDialog] = QFileDialog
) -> QFileDialog:
    # Given no folder, Qt begins where the last dialog ended.
    dialog = kind(window, title, "" if folder == Path() else str(folder))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
