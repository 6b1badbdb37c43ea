"""A run's regret on a bandit: what its actions paid less than the best one, on average, summed."""

import math
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, row_max
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead
from gridstudio.runs.events import EditWorld
from gridstudio.runs.run import Run


class _Reading(NamedTuple):
    mdp: Mdp
    gaps: Floats
    edits: int
    tick: int
    total: float


class RegretMeter:
    """Reads the regret off a run's visits. A pull stays judged by the world that it was made in."""

    def __init__(self) -> None:
        # By the edits made: what earlier pulls cost then, less what they would cost now.
        self._carried = {0: 0.0}
        self._last: _Reading | None = None

    def total(self, run: Run) -> float:
        """Return the regret so far; NaN after an edit that the meter was not there for."""
        edits, last, visits = _edit_ticks(run), self._last, run.agent.visits
        gaps = last.gaps if last and last.mdp is run.mdp else _gaps(run.mdp)
        cost = float((visits * gaps).sum())
        if last and len(edits) not in self._carried and edits[last.edits :][:1] == [run.ticks]:
            if last.tick == run.ticks:
                self._carried[len(edits)] = last.total - cost
            elif last.gaps.shape == gaps.shape and last.edits in self._carried:
                before = self._carried[last.edits] + float((visits * last.gaps).sum())
                self._carried[len(edits)] = before - cost
        total = self._carried.get(len(edits), math.nan) + cost
        self._last = _Reading(run.mdp, gaps, len(edits), run.ticks, total)
        return total

    def forget_future(self) -> None:
        """Forget the edits that come after the last reading."""
        made = self._last.edits if self._last else 0
        self._carried = {edits: each for edits, each in self._carried.items() if edits <= made}


def _edit_ticks(run: Run) -> list[int]:
    done = run.events[: run.config.events_done]
    return [event.tick for event in done if isinstance(event.change, EditWorld)]


def _gaps(mdp: Mdp) -> Floats:
    means = lookahead(mdp, np.zeros(mdp.states), np.arange(mdp.states))
    best = row_max(np.where(mdp.allowed, means, -np.inf))
    return np.where(mdp.allowed, best[:, None] - means, 0.0)
