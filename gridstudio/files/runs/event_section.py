"""A run's events as plain data. Each is checked against the world that it will meet."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.limits import MAX_OUTCOMES
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.acting import ACTION, OUTCOME, START
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, damaged, field, out_of_range, pack, unpack
from gridstudio.files.worlds.world_file import edit_from_dict, edit_to_dict, spell_unset
from gridstudio.mdp.model import Mdp
from gridstudio.runs.events import Change, Dictate, EditWorld, Event, SetParameters
from gridstudio.runs.run import FOREVER, Run
from gridstudio.world.edits import Edit, Replace, apply_edit

_MOST_MOVES_SPELT = 8


def event_to_dict(event: Event, algorithm: Algorithm) -> Data:
    data: Data = {"tick": event.tick, "step": event.step}
    change = event.change
    if isinstance(change, EditWorld):
        return data | {"edits": [edit_to_dict(edit) for edit in change.edits]}
    if isinstance(change, SetParameters):
        table = policy_to_dict(change.policy_table)
        # A given table is written once, with the run's first parameters.
        plain = {
            name: each.word if isinstance(each, GivenTable) else each
            for name, each in algorithm.stated(change.parameters).items()
        }
        return data | table | {"parameters": spell_unset(plain)}
    script = change.script.astype(np.int64)
    moves = script.ravel().tolist() if len(script) <= _MOST_MOVES_SPELT else _packed(script)
    if change.rewards is not None:
        data["rewards"] = _packed(change.rewards.reshape(-1, 1))
    return data | {"steered": change.steered, "moves": moves}


def events_from_dicts(entries: list[Any], run: Run, progress: Progress) -> list[Event]:
    """Read and validate a file's events, for a run that is at its beginning."""
    events: list[Event] = []
    reader = _Reader(run)
    for number, entry in enumerate(entries, 1):
        progress(None)
        with at(tr("Event {number}", number=number)):
            data = field({"events": entry}, "events", dict)
            tick, step = count(data, "tick"), count(data, "step")
            if events and (tick < events[-1].tick or step < events[-1].step):
                raise InputError(tr("The events are not in order."))
            events.append(Event(tick, step, reader.change(data, step)))
    return events


def policy_to_dict(table: Floats | None) -> Data:
    return {} if table is None else {"policy_table": _packed(np.asarray(table, float))}


def policy_from_dict(data: Mapping[str, Any]) -> Floats | None:
    return _unpacked(data, "policy_table", float) if "policy_table" in data else None


def count(data: Mapping[str, Any], key: str, default: int | None = None) -> int:
    number = field(data, key, int, default)
    if not 0 <= number < FOREVER:
        raise out_of_range(key)
    return number


def check_moves(script: Array, mdp: Mdp) -> None:
    """Raise InputError unless each dictated move is in the MDP. Kernels check no bounds."""
    lowest, highest = (-1, 0, -1), (mdp.states, mdp.actions, len(mdp.reward))
    ids = script[:, [START, ACTION, OUTCOME]]
    if (ids < lowest).any() or (ids >= highest).any():
        raise InputError(tr("The moves do not fit the world."))


class _Reader:
    """Follows the world through the events, without learning anything."""

    def __init__(self, run: Run) -> None:
        self._algorithm, self._world, self._scheduled = run.algorithm, run.world.copy(), 0
        self._first = run.origin.parameters
        self._mdp: Mdp | None = run.mdp

    def change(self, data: Mapping[str, Any], step: int) -> Change:
        self._keep_to_schedule(step)
        if "edits" in data:
            check_keys(data, ("tick", "step", "edits"))
            return EditWorld(tuple(self._edit(edit) for edit in field(data, "edits", list)))
        if "parameters" in data:
            check_keys(data, ("tick", "step", "parameters", "policy_table"))
            parameters = self._algorithm.resolve(field(data, "parameters", dict))
            parameters |= {
                name: self._first[name]
                for name in parameters
                if isinstance(self._first[name], GivenTable)
                and parameters[name] == self._first[name]
            }
            return SetParameters(parameters, policy_from_dict(data))
        check_keys(data, ("tick", "step", "steered", "moves", "rewards"))
        script = _script(data)
        self._mdp = self._mdp or self._world.to_mdp()
        if not self._algorithm.moves:
            raise InputError(tr("The moves do not fit the world."))
        check_moves(script, self._mdp)
        rewards = _unpacked(data, "rewards", float).ravel() if "rewards" in data else None
        if rewards is not None and (len(rewards) > len(script) or np.isinf(rewards).any()):
            raise damaged("rewards")
        return Dictate(script, data.get("steered") is True, rewards)

    def _edit(self, entry: Any) -> Edit:
        edit = edit_from_dict(field({"edits": entry}, "edits", dict), self._world)
        apply_edit(self._world, edit)
        self._mdp = None
        if isinstance(edit, Replace):
            self._scheduled = 0
        return edit

    def _keep_to_schedule(self, step: int) -> None:
        if self._algorithm.moves:
            due = [edit for edit in self._world.scheduled_edits() if edit.step <= step]
            for edit in due[self._scheduled :]:
                apply_edit(self._world, edit.paint)
                self._mdp = None
            self._scheduled = len(due)


def _script(data: Mapping[str, Any]) -> Array:
    moves = data.get("moves")
    if not isinstance(moves, list):
        script = _unpacked(data, "moves", np.int64)
    elif len(moves) % 4 or not all(type(part) is int and abs(part) < FOREVER for part in moves):
        raise damaged("moves")
    else:
        script = np.array(moves, np.int64).reshape(-1, 4)
    if script.shape[1] != 4:
        raise damaged("moves")
    return script


def _packed(table: Array) -> Data:
    return {"rows": table.shape[0], "columns": table.shape[1], "data": pack(table)}


def _unpacked(data: Mapping[str, Any], key: str, dtype: type) -> Array:
    packed = field(data, key, dict)
    rows, columns = count(packed, "rows"), count(packed, "columns")
    if max(rows, 1) * max(columns, 1) > MAX_OUTCOMES:
        raise damaged(key)
    with at(key):
        return unpack(packed, "data", dtype, rows * columns).reshape(rows, columns).astype(dtype)
