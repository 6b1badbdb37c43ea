"""A run's steps as CSV: `episode,row,col,action,next_row,next_col,reward,value`."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.episode import LookingBack
from gridstudio.files.csv_text import LineError, write_blocks
from gridstudio.files.places import PLACE_HEADINGS
from gridstudio.files.rows.blocks import EXACT, read_numbers
from gridstudio.files.rows.columns import Columns, header_names, read_columns
from gridstudio.files.rows.source import RowFile, Sheet
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionOrder
from gridstudio.runs.debug.steering import check_steerable
from gridstudio.runs.debug.stepping import follow
from gridstudio.runs.run import Run, Until
from gridstudio.studies.replay.logged_moves import StepLog
from gridstudio.world.edits import World

_OTHER_HEADINGS = {
    "episode": "ep episode_number episode_id 回合",
    "action": "a 动作",
    "next_row": "new_row 下一行",
    "next_col": "next_column new_col 下一列",
    "next_state": "s' s2 s_prime s_next next_s new_state next_obs next_observation 下一状态",
    "reward": "r 奖励",
    "value": "q v q_value new_value new_q q_new 价值",
    "done": "is_done",
    "terminated": "terminal",
}
_HEADINGS = PLACE_HEADINGS | {
    other: name for name, others in _OTHER_HEADINGS.items() for other in others.split()
}
_BY_CELL = ("row", "col", "action", "next_row", "next_col")
_BY_STATE = ("state", "action", "next_state")
_FLAGS = ("done", "terminated", "truncated")
_BLOCK = 1 << 11
_VALUE = -2


def _columns(world: World) -> list[str]:
    place = world.space.axes
    return ["episode", *place, "action", *(f"next_{name}" for name in place)]


def export_log(run: Run, path: PathLike, progress: Progress = no_progress) -> None:
    """`value` is the step's own entry after its update, and empty if that is still to come."""
    check_steerable(run)
    header = [*_columns(run.world), "reward", "value", "ended"]
    write_blocks(path, header, _blocks(run, progress), not run.world.has_map)


def _blocks(original: Run, progress: Progress) -> Iterator[list[list[Any]]]:
    """The run is played again. Rows wait until no update can be theirs any more."""
    run, rows, written, episode = original.again(progress), list[list[Any]](), 0, 0
    agent, looks_back, compiled = run.agent, isinstance(run.learner, LookingBack), None
    for moved, step, value in follow(run, Until(ticks=original.ticks), progress):
        if moved:
            if compiled is not run.compiled:
                compiled, world = run.compiled, run.world
                place, actions = world.space.coordinates, world.action_names
            episode += (begins := agent.episode_steps == 1)
            if len(rows) >= _BLOCK and (begins or not looks_back):
                yield from _in_blocks(rows)
                rows, written = [], written + len(rows)
            ended = "terminal" if agent.ended else "truncated" if agent.truncated else None
            move = *place(agent.state), actions[agent.action], *place(agent.next_state)
            rows.append([episode, *move, agent.reward + 0.0, None, ended])
        if step >= 0:
            rows[step - written][_VALUE] = value + 0.0
    yield from _in_blocks(rows)


def _in_blocks(rows: list[list[Any]]) -> Iterator[list[list[Any]]]:
    return (rows[begin : begin + _BLOCK] for begin in range(0, len(rows), _BLOCK))


def read_log(
    path: PathLike, world: World, progress: Progress = no_progress, order: ActionOrder | None = None
) -> StepLog:
    """Return the steps in a file. Whether they can happen is for `begin_replay` to say."""
    file, order = RowFile(path, progress), order or ActionOrder(world)
    columns = file.read(partial(_read_steps, places=order, progress=progress), order.file_notes)
    lines, places, actions, next_places, cut, *numbers = columns
    rewards, reward_slacks, values, value_slacks = numbers
    moves = lines, places, actions, next_places, cut
    return StepLog(
        file.path.name, *moves, rewards, reward_slacks, values, value_slacks, order.notes
    )


def _read_steps(sheet: Sheet, places: ActionOrder, progress: Progress) -> list[Array]:
    """Return the columns of a `StepLog`."""
    found = header_names(sheet.text, ("episode", *_BY_CELL, *_BY_STATE, *_FLAGS), _HEADINGS)
    by_state = not places.grid or (
        not found >= set(_BY_CELL) and ("state" in found or places.are_names)
    )
    by_flags = "episode" not in found
    required = (*(() if by_flags else ("episode",)), *(_BY_STATE if by_state else _BY_CELL))
    optional = ("reward", "value", "ended", *(_FLAGS if by_flags else ()))
    episodes, rewards, values = _Episodes(), _Numbers("reward"), _Numbers("value")
    blocks = []
    for table in read_columns(sheet.text, required, optional, _HEADINGS, progress):
        here, onward = (places.space.place_of(places.read(table, each)) for each in ("", "next_"))
        stops = table.coded(table.texts("ended"), lambda text: text.lower() == "truncated") > 0
        for flag in _FLAGS if by_flags else ():
            stops |= table.flags(flag)
        begins = np.zeros(len(here), bool) if by_flags else episodes.beginnings(table)
        blocks.append((table.lines, here, places.one_action_each(table), onward, begins, stops))
        rewards.read(table)
        values.read(table)
    if not blocks:
        raise InputError(tr("The log has no steps."))
    *moves, begins, cut = map(np.concatenate, zip(*blocks, strict=True))
    if found.isdisjoint(("episode", *_FLAGS)):
        begins[1:] = moves[1][1:] != moves[3][:-1]
        sheet.notes.append(
            tr(
                "The log has no column 'episode' or 'done', so a new episode begins wherever a "
                "step does not follow on from the last."
            )
        )
    cut[:-1] |= begins[1:]
    return [*moves, cut, *rewards.finish(), *values.finish()]


class _Episodes:
    """Follows the column `episode`, in which an empty cell continues the episode above."""

    def __init__(self) -> None:
        self._latest, self._seen = "", set[str]()

    def beginnings(self, table: Columns) -> Mask:
        labels = np.array(table.texts("episode"), object)
        if not self._latest and not labels[0]:
            table.names("episode")  # raises
        begins = np.ones(len(labels), bool)
        begins[1:] = labels[1:] != labels[:-1]
        for index in np.flatnonzero(begins).tolist():
            if (label := labels[index]) in ("", self._latest):
                begins[index] = False
                continue
            if label in self._seen:
                # Logs that were joined count their episodes anew.
                if label not in ("0", "1"):
                    problem = tr(
                        "Episode {number} came before. Keep the steps in order.", number=label
                    )
                    raise LineError(table.lines[index], problem)
                self._seen.clear()
            self._latest = label
            self._seen.add(label)
        return begins


class _Numbers:
    """An optional column, and how far its digits may have been rounded.

    An infinite value is kept: it is a wrong one, which the replay is to point out.
    """

    def __init__(self, column: str) -> None:
        self._column, self._blocks = column, list[Floats]()
        self._decimals, self._digits = -math.inf, 0.0

    def read(self, table: Columns) -> None:
        texts = table.texts(self._column)
        numbers, words, last_digits = read_numbers(texts, table.decimal_marks)
        table.refuse_words(self._column, words)
        self._blocks.append(numbers)
        # Nobody rounds to whole numbers, and a fraction is exact.
        whole = last_digits == 0
        if "e" in "".join(texts).lower():
            whole[whole] = ["e" not in texts[at].lower() for at in np.flatnonzero(whole).tolist()]
        decimals = np.where(last_digits == EXACT, 17, -last_digits) + whole
        finite = np.isfinite(numbers)
        digits = (_leading(numbers) + 1 + decimals)[finite & (numbers != 0)]
        self._decimals = decimals[finite].max(initial=self._decimals)
        self._digits = digits.max(initial=max(self._digits, whole.any()))

    def finish(self) -> tuple[Floats, Floats]:
        """Programs drop trailing zeros, so the longest numbers say how all were rounded."""
        numbers = np.concatenate(self._blocks)
        last = np.fmax(_leading(numbers) + 1 - self._digits, -self._decimals)
        return numbers, 0.5 * 10.0 ** np.minimum(last, 300)


def _leading(numbers: Floats) -> Floats:
    """Return the power of ten of each number's first digit."""
    with np.errstate(divide="ignore"):
        return np.floor(np.log10(np.abs(numbers)))
