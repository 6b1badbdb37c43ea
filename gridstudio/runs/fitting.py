"""A policy's values as features can hold them: their best fit, or where TD settles."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter, Value, parse_all, with_variants
from gridstudio.core.progress import Progress
from gridstudio.core.text import later
from gridstudio.engine.approximation.representation import PARAMETERS, Representation
from gridstudio.engine.parts.off_policy import BEHAVIOUR
from gridstudio.mdp.exact import Exact
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.given_policies import behaviour_policy

if TYPE_CHECKING:
    from gridstudio.mdp.fit import Fit

FIT = Parameter(
    "fit",
    later("Fit"),
    later("Which weights: those where TD(0) settles, or those with the least error."),
    "td",
    choices={"td": later("Where TD settles"), "best": later("Best fit")},
)
FITTING_PARAMETERS = (*PARAMETERS, FIT, replace(BEHAVIOUR, default="same"))


class Fitting(NamedTuple):
    representation: Representation
    fit: str
    behaviour: str

    @classmethod
    def taken_from(cls, parameters: dict[str, Any]) -> "Fitting | None":
        """Remove its settings from the parameters. Return None if there were none."""
        names = [each.name for each in FITTING_PARAMETERS if each.name in parameters]
        given = {name: parameters.pop(name) for name in names}
        if not (given := {name: each for name, each in given.items() if each is not None}):
            return None
        values = with_variants(FITTING_PARAMETERS, parse_all(FITTING_PARAMETERS, given, "solve"))
        return cls(Representation.of(values), str(values["fit"]), str(values["behaviour"]))

    @property
    def parameters(self) -> Mapping[str, Value]:
        return {**self.representation.parameters, "fit": self.fit, "behaviour": self.behaviour}


@dataclass(frozen=True, eq=False)
class Fitted(Exact):
    """An exact answer whose values are those of a fit."""

    fit: "Fit"


def fit_exactly(
    compiled: CompiledWorld, policy: Floats, truth: Exact, fitting: Fitting, progress: Progress
) -> Fitted:
    from gridstudio.mdp.fit import Fitter

    mdp, behaviour = compiled.mdp, behaviour_policy(compiled, fitting.behaviour, policy)
    fitter = Fitter(mdp, fitting.representation.features_in(mdp), behaviour, progress=progress)
    fit = fitter.td(policy, truth.values) if fitting.fit == "td" else fitter.best(truth.values)
    parts = {each.name: getattr(truth, each.name) for each in fields(Exact)}
    parts["values"] = np.where(mdp.standable, fit.estimates[:, 0], np.nan)
    return Fitted(**parts, fit=fit)
