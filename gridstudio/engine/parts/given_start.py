"""Beginning a run from the user's own values or policy."""

from collections.abc import Mapping

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import TABLE, GivenTable
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.parts.tables import InitialValues
from gridstudio.engine.state import parameter
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policy_validation import check_policy, normalised


class InitialPolicy(Learner, form_position=7):
    initial_policy: int = parameter(
        Parameter(
            "initial_policy",
            later("Policy starts as"),
            later("The policy that is improved from."),
            "uniform",
            choices={"uniform": later("Uniformly random"), TABLE: later("From a file…")},
            advanced=True,
            given=GivenTable,
        )
    )

    def begin_with(self, policy: Floats) -> None:
        """Take these (states, actions) probabilities as the policy."""
        raise NotImplementedError


def start_from_tables(learner: Learner, mdp: Mdp, parameters: Mapping[str, Value]) -> None:
    """Put the tables that the parameters give into a learner that has yet to learn."""
    if isinstance(learner, InitialValues) and parameters["initial"] == TABLE:
        given = _entries("initial", parameters, mdp)
        for name, declared in learner.declared_tables.items():
            if declared.learned and declared.start is None:
                _start_estimates(getattr(learner, name), given, mdp)
    if isinstance(learner, InitialPolicy) and parameters["initial_policy"] == TABLE:
        policy = _entries("initial_policy", parameters, mdp)
        check_policy(mdp, policy, stored=True)
        learner.begin_with(normalised(mdp, np.where(mdp.allowed, policy, 0)))


def _entries(name: str, parameters: Mapping[str, Value], mdp: Mdp) -> Floats:
    given = parameters[name]
    if not isinstance(given, GivenTable):
        raise InputError(tr("For {name}, give the table itself, or its file.", name=name))
    if given.entries.shape not in ((mdp.states,), mdp.allowed.shape):
        raise InputError(
            tr("The starting table is for a world with other states or actions. Choose another.")
        )
    return given.entries


def _start_estimates(estimates: Floats, given: Floats, mdp: Mdp) -> None:
    """Values start every action alike, and a Q table gives a state its best action's value."""
    if estimates.shape == mdp.allowed.shape:
        acting = mdp.allowed & mdp.playing[:, None]
        np.copyto(estimates, given.reshape(mdp.states, -1), where=acting)
    elif estimates.shape == (mdp.states,):
        values = given if given.ndim == 1 else given.max(1, where=mdp.allowed, initial=-np.inf)
        np.copyto(estimates, values, where=mdp.playing)
