"""Writing out what is on show: tables, steps, pictures."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.drawing.lenses import Lens, caption
from gridstudio.files.worlds.loading import RUN_SUFFIX
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.heatmap import Heatmap
from gridstudio.gui.live.pane_area import PaneArea
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.weight_cards import Gallery
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.views import Pane
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.storage.choosing import choose_folder, choose_to_write
from gridstudio.gui.storage.replacing import ask_to_replace
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.run import Run


class Exports:
    def __init__(
        self, session: Session, pane_area: PaneArea, jobs: Jobs, proposed: Callable[[], Path]
    ) -> None:
        self._jobs = jobs
        self._session, self._pane_area, self._proposed = session, pane_area, proposed

    @property
    def _window(self) -> QWidget:
        return self._pane_area.window()

    def commands(self) -> list[Command]:
        session = self._session

        def has_run() -> bool:
            return session.main is not None

        def can_replay() -> bool:
            return session.can_rewind and bool(session.main and session.main.ticks)

        return [
            Command(
                "export.tables",
                tr("Export tables…"),
                tr("Write the values, Q values, policy and episodes to CSV files in a folder."),
                "Ctrl+E",
                lambda: choose_folder(
                    self._window,
                    tr("Choose a folder for the tables"),
                    self._proposed().parent,
                    self.tables_to,
                ),
                "table-arrow-right",
                has_run,
            ),
            Command(
                "export.log",
                tr("Export the steps…"),
                tr("Write every step of the run as a log, which can be replayed."),
                "Ctrl+Shift+E",
                lambda: self._choose(tr("Export the steps"), {".csv": tr("CSV file")}, self.log_to),
                "format-list-numbered",
                lambda: can_replay() and session.setups[0].algorithm.moves,
            ),
            Command(
                "export.picture",
                tr("Save the pane as a picture…"),
                tr("Save the pane last clicked, as PNG, SVG or PDF."),
                "Ctrl+P",
                self._choose_picture,
                "image-outline",
            ),
            Command(
                "export.copy",
                tr("Copy the pane as a picture"),
                tr("Put a picture of the pane last clicked on the clipboard."),
                "Ctrl+Shift+C",
                self.copy_picture,
                "content-copy",
            ),
            Command(
                "export.animation",
                tr("Save the run as a GIF…"),
                tr("Animate the run, from its beginning up to now."),
                "Ctrl+Shift+P",
                lambda: self._choose(
                    tr("Save an animation"), {".gif": tr("GIF animation")}, self.animation_to
                ),
                "animation-play-outline",
                can_replay,
            ),
            Command(
                "runfile.save",
                tr("Save the run…"),
                tr(
                    "Save the run to one file, to go on with it exactly, on another day or machine."
                ),
                "Ctrl+Alt+S",
                lambda: self._choose(
                    tr("Save the run"), {RUN_SUFFIX: tr("Saved run")}, self.run_to
                ),
                "content-save-cog-outline",
                lambda: has_run() and not session.setups[0].algorithm.is_agent,
            ),
        ]

    def tables_to(self, folder: Path, overwrite: bool = False) -> None:
        """Export the run's tables. In a race, each learner's go in a folder of their own."""
        from gridstudio.files.overwriting import Outputs, OverwriteError
        from gridstudio.files.runs.export import export_names, export_run

        names = [
            f"{index + 1}-{setup.algorithm.name}"
            for index, setup in enumerate(self._session.setups)
        ]
        folders = [folder / name for name in names] if len(names) > 1 else [folder]

        def work(live: LiveRuns, progress: Progress) -> list[Path]:
            """Export; or else, having written nothing, return the files that are in the way."""
            runs = [history.run for history in (live.main, *live.histories[1:])]
            outputs, in_the_way = Outputs(overwrite=overwrite), []
            for run, target in zip(runs, folders, strict=False):
                try:
                    outputs.check_folder(target, export_names(run.world, run), progress)
                except OverwriteError as refusal:
                    in_the_way += refusal.paths
            if in_the_way:
                return in_the_way
            try:
                for run, target in zip(runs, folders, strict=False):
                    export_run(run, target, progress, outputs)
            except OverwriteError as refusal:
                return refusal.paths
            return []

        def done(in_the_way: list[Path]) -> None:
            if in_the_way:
                again = partial(self.tables_to, folder, overwrite=True)
                ask_to_replace(self._window, folder, in_the_way, again)
            else:
                self._done(folder)

        self._session.call(tr("Exporting {name}", name=folder.name), work, done, writes=True)

    def log_to(self, path: Path) -> None:
        from gridstudio.files.runs.step_log import export_log

        self._write(path, lambda run, progress: export_log(run, path, progress))

    def run_to(self, path: Path) -> None:
        from gridstudio.files.runs.run_file import save_run

        self._write(path, lambda run, progress: save_run(run, path, progress))

    def animation_to(self, path: Path) -> None:
        from gridstudio.api.pictures import save_animation

        viewport = self._pane_area.world_pane.viewport
        named = viewport.slicer.slices.named(shown) if (shown := viewport.slicer.shown) else None
        # The file dialog has asked before replacing a file.
        save = partial(save_animation, path=path, overwrite=True)
        save = partial(save, slice=named, graph=viewport.view.graph)
        self._write(path, lambda run, progress: save(run, progress=progress))

    def picture_to(self, path: Path, card: TitledPane) -> None:
        from gridstudio.drawing.charts.plots import save_plot
        from gridstudio.drawing.export.gallery import GalleryPage
        from gridstudio.gui.panes.pictures import page_of, save_page

        session, plot = self._session, self._pane_area.plot
        if isinstance(card.content, Pane):
            save = partial(save_page, page_of(card.content, _caption(card)), path)
        elif isinstance(gallery := card.content, Gallery) and gallery.charts:
            save = partial(save_plot, gallery.charts, path)
        elif isinstance(gallery, Gallery):
            title = caption(card.title, Lens.LEARNED, card.note)
            save = partial(save_page, GalleryPage(title, gallery.tiles, gallery.one_scale), path)
        elif plot.empty:
            session.message.emit(
                tr("There is no progress to plot: run an algorithm for an episode first.")
            )
            return
        else:
            save = partial(save_plot, plot.figure(), path)
        title = tr("Exporting {name}", name=path.name)
        self._jobs.start(title, lambda progress: save(), lambda _: self._done(path), writes=True)

    def copy_picture(self) -> None:
        from gridstudio.gui.panes.pictures import page_of

        card, clipboard = self._pane_area.current, QApplication.clipboard()
        if isinstance(card.content, Pane):
            page = page_of(card.content, _caption(card))
            self._jobs.start("", lambda progress: page.image(), clipboard.setImage)
        else:
            clipboard.setPixmap(card.content.grab())

    def _choose_picture(self) -> None:
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": tr("PDF document")}
        self._choose(
            tr("Save a picture"), kinds, partial(self.picture_to, card=self._pane_area.current)
        )

    def _write(self, path: Path, write: Callable[[Run, Progress], object]) -> None:
        self._session.call(
            tr("Exporting {name}", name=path.name),
            lambda live, progress: write(live.main.run, progress),
            lambda _: self._done(path),
            writes=True,
        )

    def _done(self, path: Path) -> None:
        self._session.news.emit(tr("Exported {name}.", name=path.absolute()))

    def _choose(
        self, title: str, kinds: Mapping[str, str], chosen: Callable[[Path], object]
    ) -> None:
        choose_to_write(self._window, title, self._proposed(), kinds, chosen)


def _caption(card: TitledPane) -> str:
    lens = card.lens if isinstance(card, Heatmap) and not card.pinned else Lens.LEARNED
    return caption(card.title, lens, card.note)
