"""The environment that `watch` returns, and its report on the program."""

import atexit
import copy
import logging
import sys
from functools import cache
from typing import TYPE_CHECKING, Any

from gridstudio.api.user_result import UserResult
from gridstudio.api.watch_notebook import NotebookPicture
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.studies.watching.frames import ProgramStatus
from gridstudio.studies.watching.watcher import Watcher

if TYPE_CHECKING:
    from gridstudio.studies.watching.difference import WatchedDifference

_LOG = logging.getLogger("gridstudio")


class WatchedEnv:
    """An environment that is being watched. All else is passed on to the one that it wraps."""

    def __init__(self, watcher: Watcher, notes: list[str]) -> None:
        vars(self).update(env=watcher.env, _watcher=watcher, _report=_Report(watcher, notes))

    if TYPE_CHECKING:
        env: Any
        _watcher: Watcher
        _report: "_Report"

    def step(self, action: Any) -> Any:
        return self._watcher.step(action)

    def reset(self, *arguments: Any, **options: Any) -> Any:
        return self._watcher.reset(*arguments, **options)

    def close(self) -> None:
        """Test the last update, report what was found, and close the environment."""
        self._report.finish(ProgramStatus.CLOSED)
        if hasattr(self.env, "close"):
            self.env.close()

    @property
    def difference(self) -> "WatchedDifference | None":
        """The first update that is not the expected one, with the mistake if that is sure."""
        return self._report.difference()

    @property
    def updates_checked(self) -> int:
        """How many updates have changed an entry, and been held against the expected one."""
        self._watcher.catch_up()
        return self._watcher.check.checked if self._watcher.check else 0

    @property
    def result(self) -> UserResult:
        """The program's table and episodes, as they are now or as they were at `close`."""
        return self._report.result()

    def __getattr__(self, name: str) -> Any:
        if name == "env" or name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.env, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_own = name.startswith("_") or name == "env" or hasattr(type(self), name)
        if is_own or not hasattr(self.env, name):
            super().__setattr__(name, value)
        else:
            setattr(self.env, name, value)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        """A copy, as a planner may make to try out moves, is of the bare environment."""
        return copy.copy, (self.env,)

    def __enter__(self) -> "WatchedEnv":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def wrapper_for(env: Any) -> type[WatchedEnv]:
    """Gymnasium's own wrappers go only around one of its environments, so this is one if it can."""
    gymnasium = sys.modules.get("gymnasium")
    return _gymnasium_wrapper() if gymnasium and isinstance(env, gymnasium.Env) else WatchedEnv


@cache
def _gymnasium_wrapper() -> type[WatchedEnv]:
    import gymnasium

    def begin(self: Any, watcher: Watcher, notes: list[str]) -> None:
        WatchedEnv.__init__(self, watcher, notes)
        gymnasium.Wrapper.__init__(self, watcher.env)

    # The spec is the wrapped one's, so that making it again gives no second window.
    members = {"__init__": begin, "spec": property(lambda self: self.env.spec)}
    return type("WatchedEnv", (WatchedEnv, gymnasium.Wrapper), members)


class _Report:
    """What a watcher has found. It is logged at `close`, or else when the program ends."""

    def __init__(self, watcher: Watcher, notes: list[str]) -> None:
        self._watcher, self._notes = watcher, notes
        self._found: tuple[int, WatchedDifference] | None = None  # with the count of wrong updates
        self._closed: tuple[int, UserResult | None] | None = None  # with the count of steps
        self._said = set[str]()
        if watcher.screen or watcher.check:
            atexit.register(self._at_exit)

    def difference(self, fresh: bool = False) -> "WatchedDifference | None":
        watcher, check = self._watcher, self._watcher.check
        watcher.catch_up()
        if not check or not check.is_accusing(at_end=True):
            return None
        # A loop may ask at every step, so the search is made again only with much more to go on.
        count = check.log.wrong or -watcher.steps
        if not self._found or (
            count != self._found[0] and (fresh or abs(count - self._found[0]) > abs(count) / 8)
        ):
            from gridstudio.studies.watching.difference import difference_in

            evidence = check.evidence(at_end=True)
            assert evidence is not None
            self._found = count, difference_in(evidence, watcher.current_subject().world)
        return self._found[1]

    def result(self) -> UserResult:
        watcher = self._watcher
        watcher.catch_up()
        is_closed = self._closed and self._closed[0] == watcher.steps
        if result := self._closed[1] if self._closed and is_closed else self._result_now():
            return result
        if watcher.table is None:
            raise InputError(tr("There is no table: give watch q=lambda: Q, or v=lambda: V."))
        raise InputError(self._absence())

    def _absence(self) -> str:
        reason = self._watcher.table and self._watcher.table.absence
        return tr("Your table could not be had: {reason}", reason=reason or tr("it is empty"))

    def _result_now(self) -> UserResult | None:
        watcher = self._watcher
        compiled = watcher.current_subject().world.compiled
        if (entries := watcher.entries()) is None:
            return None
        return UserResult(
            compiled,
            entries,
            visits=watcher.visits(),
            returns=watcher.returns,
            lengths=watcher.lengths,
            steps=watcher.steps,
            notes=[*self._notes, *map(tr, watcher.notes(at_end=True))],
        )

    def finish(self, status: ProgramStatus) -> None:
        watcher = self._watcher
        watcher.end_episode()
        if not self._closed or self._closed[0] != watcher.steps:
            self._closed = watcher.steps, self._result_now() if watcher.steps else None
            notes = list(map(tr, watcher.notes(at_end=True)))
            if watcher.table and watcher.steps and not self._closed[1]:
                notes = [self._absence()]
            difference = self.difference(fresh=True)
            if difference and not isinstance(watcher.screen, NotebookPicture):
                notes.append(difference.as_text())
            for note in notes:
                if note not in self._said:
                    _LOG.warning(note)
            self._said.update(notes)
        if watcher.screen:
            watcher.screen.finish(status)
        else:
            atexit.unregister(self._at_exit)

    def _at_exit(self) -> None:
        """After Ctrl+C the window is told nothing, and so closes with the program."""
        fault = getattr(sys, "last_value", None)
        if fault and not self._watcher.steps:
            return
        if isinstance(fault, KeyboardInterrupt):
            self._watcher.screen = None
        try:
            self.finish(ProgramStatus.ENDED)
        except InputError as error:
            if str(error) != str(fault):
                _LOG.warning(error)
