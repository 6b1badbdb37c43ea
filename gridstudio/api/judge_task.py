"""The verdict on a task's answer. It runs no code of the student's, and its work is bounded."""

import time
from pathlib import Path

from gridstudio.api.check import check
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.progress import Cancelled, Progress, cancellable
from gridstudio.core.text import tr
from gridstudio.files.assignments.submissions import as_file, renamed
from gridstudio.files.assignments.task_answers import answered_page, check_attachment
from gridstudio.files.runs.step_log import read_log
from gridstudio.files.user_tables.action_order import ActionOrder
from gridstudio.files.user_tables.reading import read_user_table
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.checking.check import Check
from gridstudio.studies.checking.judging import check_table
from gridstudio.studies.replay.replay import begin_replay, play_replay
from gridstudio.studies.teaching.assignments.conditions import unmet
from gridstudio.studies.teaching.assignments.records import Answer, Verdict
from gridstudio.studies.teaching.lesson import Page

MOST_SECONDS = 20.0  # of this thread's processor time, for one answer
_RIGHT = Verdict("right")


class _Overdue(Cancelled):
    """The answer has had its share of time."""


def judge_task(page: Page, answer: Answer, progress: Progress) -> Verdict:
    """Return the verdict on an answer to the task of the student's own `page`."""
    deadline = time.thread_time() + MOST_SECONDS

    def watch(share: float | None) -> None:
        progress(None)
        if time.thread_time() > deadline:
            raise _Overdue

    try:
        with cancellable(watch):
            return _judge(page, answer, watch)
    except (_Overdue, MemoryError):
        return Verdict("unjudged", tr("It takes too long to judge, and has no points."))
    except LimitError as error:
        return Verdict("unjudged", tr("It is too large to judge, and has no points."), str(error))
    except InputError as error:
        return Verdict("unreadable", tr("The answer cannot be used."), str(error)[:500])
    except Cancelled:
        raise
    # One student's odd file must not cost the whole class its marks.
    except Exception as error:
        return Verdict("unjudged", tr("The answer cannot be used."), type(error).__name__)


def _judge(page: Page, answer: Answer, progress: Progress) -> Verdict:
    assert page.task
    if page.task.wants:
        problems = unmet(answered_page(page, answer.text), progress)
        if not problems:
            return _RIGHT
        return Verdict("unmet", tr("A condition is not met."), "\n".join(problems))
    # In a form, the rows themselves are the answer.
    name, data = (
        (answer.text, answer.data) if answer.data else ("", answer.text.encode(errors="replace"))
    )
    check_attachment(data)
    with as_file(name, data) as path:
        try:
            return (_judge_log if page.task.kind == "log" else _judge_table)(page, path, progress)
        except InputError as error:
            error.args = (renamed(error, path, name),)
            raise


def _judge_table(page: Page, path: Path, progress: Progress) -> Verdict:
    task, compiled = page.task, CompiledWorld.of(page.world)
    assert task
    if task.kind == "policy":
        result: Check = check(page.world, path, progress=progress)
        if result.policy_optimal:
            return _RIGHT
        return _mistaken(
            result, "not-optimal", tr("The policy is not optimal."), result.on_policy()
        )
    table = read_user_table(path, compiled.world, compiled.mdp, progress)
    policy = None if task.policy == "optimal" else compiled.policy(task.policy, progress=progress)
    result = check_table(compiled, table, policy, task.tolerance, progress)
    if result.right and len(table.entries) == compiled.mdp.states:
        return _RIGHT
    if result.right:
        return Verdict("incomplete", tr("The table leaves some states out."))
    said = [result.comparison, *result.on_numbers()]
    return _mistaken(result, "wrong-table", tr("The table is not the exact one."), said)


def _mistaken(result: Check, kind: str, text: str, said: list[str]) -> Verdict:
    if result.mistakes:
        kind, text, detail = result.mistakes[0]
        # The report on the class needs words that are the same for all who made the mistake.
        if detail is not None:
            text, said = _with_details(kind), [result.mistakes[0].text, *said]
    return Verdict(kind, text, "\n".join(each for each in dict.fromkeys(said) if each != text))


def _with_details(kind: str) -> str:
    if kind == "gamma":
        return tr("These are the values for another γ.")
    if kind == "action-order":
        return tr("The actions are in another order.")
    return tr("The table has a known mistake: {kind}.", kind=kind)


def _judge_log(page: Page, path: Path, progress: Progress) -> Verdict:
    task, compiled = page.task, CompiledWorld.of(page.world)
    assert task
    log = read_log(path, compiled.world, progress, ActionOrder(compiled.world))
    if log.values_given < task.steps:
        text = tr("The log needs {count:,} steps or more with a 'value'.", count=task.steps)
        return Verdict("short-log", text)
    run = begin_replay(compiled, log, *page.learners[0], progress=progress)
    if (difference := play_replay(run, log, progress)) is None:
        return _RIGHT
    if not difference.kinds:
        return Verdict("wrong-log", tr("An update in the log is wrong."), difference.as_text())
    details = difference.as_text().replace(f"\n{difference.slips[0]}", "")
    return Verdict(difference.kinds[0], difference.slips[0], details)
