import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Limit, Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.algorithms.parts.acting import EXPLORED, begin_episode, current_state, move
from gridstudio.algorithms.parts.chance import random_index
from gridstudio.algorithms.parts.choosing import random_action
from gridstudio.algorithms.parts.episode import EPISODE
from gridstudio.algorithms.parts.exploring import choose
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.monte_carlo import (
    RETURNS,
    explain_visit,
    remember_visit,
    step_back,
    visits_that_count,
)
from gridstudio.algorithms.parts.updating import record, update_q
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.mdp.model import Mdp


def _configure(run: Memory, mdp: Mdp) -> None:
    anywhere = np.flatnonzero(mdp.playing)
    run.anywhere_count = len(anywhere)
    run.anywhere = anywhere


_EXPLORING_STARTS = Part(
    parameters=(
        Parameter(
            "exploring_starts",
            later("Exploring starts"),
            later("Each episode begins anywhere, with any action, so that every entry is tried."),
            False,
        ),
    ),
    settings={"anywhere_count": Index()},
    tables=(Table("anywhere", np.uint32, ("anywhere_count",), given=True),),
    configure=_configure,
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, sections 5.3 and 5.4."""
    if not run.busy:
        anywhere = run.over and run.exploring_starts
        move(run, _start_anywhere(run) if anywhere else choose(run, current_state(run)))
        remember_visit(run, run.action)
        return
    step_back(run)
    state, action = widen(run.past_states[run.cursor]), widen(run.past_actions[run.cursor])
    if run.past_counts[run.cursor]:
        update_q(run, state, action, run.gain)
    else:
        record(run, state, action, run.q[state, action], run.gain, 0.0)


@inline
def _start_anywhere(run: Memory) -> int:
    begin_episode(run, widen(run.anywhere[random_index(run, run.anywhere_count)]))
    run.next_manner = EXPLORED
    return random_action(run, run.next_state)


ALGORITHM = Algorithm(
    name="mc-control",
    title=later("Monte Carlo control"),
    family=Family.ON_POLICY,
    summary=later("Plays a whole episode, then moves each action toward the return that followed."),
    equation="Q(S,A) ← Q(S,A) + α [G − Q(S,A)]",
    tick=tick,
    explain=explain_visit,
    parts=(visits_that_count("actions"), _EXPLORING_STARTS, *CONTROLLER, EPISODE, RETURNS),
    limit=Limit.BEST_SOFT_POLICY,
)
