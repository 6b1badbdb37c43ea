"""The main window. It only places the parts and connects them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QSplitter, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.code.editing import RuleEditing
from gridstudio.gui.debugger.driving import DrivingBar
from gridstudio.gui.debugger.pointing import Pointing
from gridstudio.gui.debugger.step_strip import StepStrip
from gridstudio.gui.document import Document
from gridstudio.gui.editor.editor import Editor
from gridstudio.gui.editor.notes_bar import NotesBar
from gridstudio.gui.editor.palette import Palette
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.exporting import Exports
from gridstudio.gui.live.notices import Notices, explain_new_rules
from gridstudio.gui.live.pane_area import PaneArea
from gridstudio.gui.live.races import race_commands
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.speed import SpeedControl
from gridstudio.gui.live.transport import transport_commands
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.shell import menus
from gridstudio.gui.shell.appearance import Appearance
from gridstudio.gui.shell.collector import Collector
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.shell.help import help_commands
from gridstudio.gui.shell.language_switch import LanguageSwitch
from gridstudio.gui.shell.list_keys import ListKeys
from gridstudio.gui.shell.number_keys import NumberKeys
from gridstudio.gui.shell.presenting import Presenting
from gridstudio.gui.shell.status import StatusLine
from gridstudio.gui.side_panel import SidePanel
from gridstudio.gui.storage.file_actions import FileActions
from gridstudio.gui.storage.log import log_command
from gridstudio.gui.studies.advice.adviser import Adviser
from gridstudio.gui.studies.commands import Studies
from gridstudio.gui.teaching.staging import Parts
from gridstudio.gui.teaching.teaching import Teaching

_PREFERRED_SIZE = QSize(1440, 900)
_FRAME = QSize(16, 48)  # more than any title bar and borders, whose size is not yet known


class MainWindow(QMainWindow):
    def __init__(self, document: Document, settings: QSettings) -> None:
        super().__init__()
        self.document, self._settings = document, settings
        self._may_close = self._is_shut = False
        self._collector, self.jobs = Collector(self), Jobs(self)
        self.session = session = Session(document, self.jobs, self)
        self.analysis = Analysis(session, self.jobs)
        self.viewport = Viewport(document, self)
        self.editor = Editor(document, self.viewport, self.jobs, self)
        self.files = FileActions(session, self.jobs, settings, self)
        self.pane_area = PaneArea(session, self.analysis, self.viewport)
        self.tools, self.side = Palette(self.editor), SidePanel(session, self.analysis)
        self.notes, self.driving = NotesBar(document), DrivingBar(session)
        self.strip, self.speed = StepStrip(session), SpeedControl(session, self.analysis)
        self.status = StatusLine(session, self.analysis, self.viewport, self.jobs)
        self.appearance = Appearance(self, self.pane_area, [self.tools, self.side], settings)
        self.presenting = Presenting(self, session)
        self.exports = Exports(session, self.pane_area, self.jobs, self.files.saver.proposed_path)
        self.adviser = Adviser(session, self.analysis, self.viewport, self.jobs, self.side)
        self.status.add_link(self.adviser.link)
        self.studies = Studies(session, self.files, self.jobs, self)
        self.code = RuleEditing(session, self.jobs, self.side)
        self.pointing = Pointing(self.viewport, session, self.editor, self.side.inspect)
        parts = Parts(
            self.pane_area,
            self.viewport,
            self.speed,
            self.tools,
            self.side,
            self.strip,
            self.status,
            self.pointing,
        )
        self.teaching = Teaching(self, session, self.files, self.jobs, parts, settings)
        self.languages = LanguageSwitch(self, settings)
        fillers = {
            menus.PRESETS: self.files.fill_presets_menu,
            menus.RECENT: self.files.fill_recent_menu,
            menus.EARLIER_RUNS: self.files.earlier.fill_menu,
            menus.FIGURES: self.studies.fill_figures_menu,
        }
        self.menus = menus.Menus(self, self._commands(), fillers)
        self._place()
        self._connect()
        self._show_title()
        self.pane_area.world_pane.setFocus()

    def _commands(self) -> list[Command]:
        quit_ = Command("app.quit", tr("Quit"), tr("Close Grid Studio."), "Ctrl+Q", self.close)
        parts = (
            self.editor,
            self.side,
            self.viewport,
            self.pane_area,
            self.appearance,
            self.exports,
            self.adviser,
            self.studies,
            self.code,
            self.teaching,
            self.languages,
        )
        return [
            *transport_commands(self.session, self.speed),
            *(
                self.teaching.with_own_work(each) if each.id == "file.save" else each
                for each in self.files.commands()
            ),
            *(command for part in parts for command in part.commands()),
            self.driving.command(),
            self.presenting.command(),
            *race_commands(self.session, self.speed, self.files.confirm_discard),
            *help_commands(self, lambda: self.menus.by_menu),
            log_command(self),
            quit_,
        ]

    def _place(self) -> None:
        self.pane_area.set_dock(Notices(self.notes, self.driving), self.strip)
        middle = QVBoxLayout()
        middle.setSpacing(0)
        middle.addWidget(self.presenting.banner)
        middle.addWidget(self.pane_area, 1)
        work = QWidget()
        row = QHBoxLayout(work)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.tools)
        row.addLayout(middle, 1)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self._splitter.addWidget(work)
        self._splitter.addWidget(self.side)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([10_000, 1])
        self.setCentralWidget(self._splitter)
        self.addToolBar(self.menus.toolbar(self.speed))
        self.setStatusBar(self.status)
        room = self.screen().availableSize() - _FRAME
        self.resize(_PREFERRED_SIZE.boundedTo(room))
        if self.size() != _PREFERRED_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("sides", self._splitter.restoreState),
        ):
            if isinstance(saved := self._settings.value(key), QByteArray):
                restore(saved)

    def _connect(self) -> None:
        session, viewport, side = self.session, self.viewport, self.side
        for signal in (
            session.changed,
            self.editor.changed,
            side.currentChanged,
            side.inspector.chosen,
        ):
            signal.connect(self.menus.refresh)
        for signal in (session.message, self.files.message, self.jobs.refused):
            signal.connect(self.notes.show_message)
        for signal in (session.news, self.files.news):
            signal.connect(self.notes.show_briefly)
        self.files.earlier.hint.connect(self.status.say)
        self.editor.message.connect(self.status.say)
        self.editor.chosen.connect(side.leave_inspection)
        session.setups_changed.connect(lambda: self.tools.follow_setups(session.setups))
        self.viewport.subject_changed.connect(self._follow_drawing)
        self._follow_drawing()
        self.files.changed.connect(self._show_title)
        session.revised.connect(self._show_modified)
        self.files.dropped.connect(self._open_dropped)
        self.document.edited.connect(lambda edit: explain_new_rules(session, edit))
        self.files.began_drawing.connect(self.editor.resume_painting)
        self.presenting.changed.connect(self._present)
        ListKeys(self)
        NumberKeys(self, lambda: self.pane_area.world_pane.setFocus())
        side.width_wanted.connect(self._set_side_width)
        self.analysis.notes_found.connect(self.notes.show_notes)
        session.changed.connect(lambda: self.notes.show_problem(session.frame.problem))
        self.notes.flagged.connect(self.adviser.mark_notes)
        self.speed.glide_changed.connect(viewport.set_glide)
        self.strip.equations.pointed.connect(self._highlight)
        side.inspector.chosen.connect(self._highlight)
        side.currentChanged.connect(self._follow_tab)
        session.changed.connect(lambda: viewport.set_breakpoint_cells(session.breakpoints.cells))

    def _present(self, presenting: bool) -> None:
        self.appearance.show_sides(not presenting)
        self.menus.set_presenting(presenting)
        if presenting:
            self.editor.stop_painting()

    def _open_dropped(self, path: Path) -> None:
        if path.suffix.lower() == ".py":
            self.code.open_file(path)
        else:
            self.studies.open_dropped(path, self.teaching.open_lesson)

    def _set_side_width(self, width: int) -> None:
        room = sum(self._splitter.sizes())
        width = min(width, room // 2)
        self._splitter.setSizes([room - width, width])

    def _follow_drawing(self) -> None:
        self.tools.set_graph_drawn(self.viewport.draws_graph)

    def _follow_tab(self) -> None:
        if self.side.inspecting:
            self.editor.stop_painting()
        self._highlight()

    def _highlight(self, entries: list[tuple[int, int | None]] | None = None) -> None:
        inspected = self.side.inspector.entry if self.side.inspecting else None
        self.viewport.set_highlight(entries or ([inspected] if inspected else []))

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.files.name.replace('[*]', '[*][*]')}[*] – {tr('Grid Studio')}")
        self._show_modified()

    def _show_modified(self) -> None:
        self.setWindowModified(self.files.modified)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.jobs.writing:
            self.session.pause()  # the write may be waiting behind an agent that is stuck
            self.status.say(tr("Grid Studio will close when the file is written."))
            self.jobs.after_writing(self.close)
        elif not self._may_close:
            asking = True

            def go_ahead() -> None:
                self._may_close = True
                if not asking:
                    self.close()

            self.teaching.confirm_discard(lambda: self.files.confirm_discard(go_ahead))
            asking = False
        event.setAccepted(self._may_close and not self.jobs.writing)
        if event.isAccepted():
            self.shut_down()

    def shut_down(self) -> None:
        """End every thread. All that the user has not given up stays for the next launch."""
        if self._is_shut:
            return
        self._is_shut = True
        self.presenting.set_on(False)
        self._settings.setValue("geometry", self.saveGeometry())
        self.code.close()
        self.teaching.shut_down()
        if self.side.plain_width:
            self._set_side_width(self.side.plain_width)
        self._settings.setValue("sides", self._splitter.saveState())
        self._may_close = True
        # First, since the threads may take a moment to stop.
        self.hide()
        self.analysis.close()
        self.jobs.cancel_all()
        self.session.close()
        self.jobs.close()
        self.files.close()
        self.document.disconnect_all()
        self._collector.close()
