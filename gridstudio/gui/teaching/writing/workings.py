"""The numbers of the page in hand, worked out again whenever one of them may have changed."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.files.lessons.lesson_file import PROSE_KEYS, read_page
from gridstudio.gui.jobs import Jobs, Latest
from gridstudio.gui.teaching.writing.draft import LessonDraft
from gridstudio.studies.teaching.marking import WorkedAnswer, solve_page

_NOT_NUMBERS = ("title", "begin", "speed", "lens", "view", "tool", "vary", "points")


class Workings(QObject):
    changed = Signal()

    def __init__(self, draft: LessonDraft, jobs: Jobs) -> None:
        super().__init__(draft)
        self._draft, self._solver = draft, Latest(jobs)
        self._asked: Any = None
        self.solution: WorkedAnswer | None = None
        self.problem = ""
        draft.changed.connect(self._follow)

    @property
    def fields(self) -> dict[str, str]:
        return dict(self.solution.fields) if self.solution else {}

    def _follow(self) -> None:
        data = self._draft.sheet.readable
        asked = _wordless({key: data[key] for key in data if key not in _NOT_NUMBERS})
        if asked == self._asked:
            return

        def work(progress: Progress) -> WorkedAnswer:
            return solve_page(read_page(asked), progress)

        self._asked, self.solution, self.problem = asked, None, ""
        self._solver.cancel()
        if asked:
            self._solver.start("", work, self._solved, self._refused)

    def _solved(self, solution: WorkedAnswer) -> None:
        self.solution = solution
        self.changed.emit()

    def _refused(self, error: InputError) -> None:
        self.problem = str(error)
        self.changed.emit()


def _wordless(table: Any) -> Any:
    """Return a page or a choice without its words, so that typing them works nothing out again."""
    if not isinstance(table, dict):
        return table
    rest = {key: value for key, value in table.items() if key not in PROSE_KEYS}
    if isinstance(rest.get("choice"), list):
        rest["choice"] = [_wordless(each) for each in rest["choice"]]
    asks = "answer" in rest or "task" in rest
    is_choice = "with" in rest or "near" in rest
    return rest | ({"question": ""} if asks else {}) | ({"text": ""} if is_choice else {})
