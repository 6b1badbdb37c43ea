"""The tables that the window and a notebook show of a watched program."""

import numpy as np

from gridstudio.api.user_result import UserResult
from gridstudio.runs import views
from gridstudio.runs.reference import Reference
from gridstudio.runs.snapshot import Tables
from gridstudio.studies.watching.frames import ProgramFrame, WatchSubject
from gridstudio.studies.watching.watched_world import Shown


def learned_in(frame: ProgramFrame, subject: WatchSubject) -> Shown:
    """Return a frame's table and agent. A program with no table shows no values."""
    compiled, step, entries = subject.world.compiled, frame.step, frame.entries
    if entries is None:
        entries, visits = np.zeros(frame.visits.shape), np.zeros_like(frame.visits)
        tables = UserResult(compiled, entries, visits=visits).tables
        return Shown(tables, frame.agent, frame.trail)
    # A network, or a table that was loaded, has values where the agent has never been.
    is_blank = (entries.flat[0] == entries.T).T.reshape(len(entries), -1).all(axis=1)
    visits = np.where(is_blank[:, None], frame.visits, np.maximum(frame.visits, 1))
    tables = UserResult(compiled, entries, visits=visits).tables
    updated = step and (step.state, step.action if entries.ndim == 2 else None)
    return Shown(tables, frame.agent, frame.trail, updated)


def exact_in(reference: Reference) -> Shown:
    exact = views.exact_tables(reference.exact, np.arange(reference.exact.mdp.states))
    values = np.where(exact.playing, reference.values, exact.values)
    return Shown(Tables(values, exact.q, exact.playing, ties=exact.best))
