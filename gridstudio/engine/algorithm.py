"""What an algorithm declares, once. The form, the flags and the contract tests read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, partial
from inspect import getsource, unwrap
from types import FunctionType
from typing import Any, cast

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.fingerprint import fingerprint, functions_in, users_functions_in
from gridstudio.core.parameters import Parameter, Value, parse_all, with_variants
from gridstudio.core.text import later, tr
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.approximation.representation import (
    PARAMETERS,
    RATES,
    Representable,
    Representation,
    rescaled,
)
from gridstudio.engine.equation import Equation
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.parts.following import TakingPolicy
from gridstudio.engine.parts.sweeping import Sweeping
from gridstudio.mdp.model import Mdp


class Family(Enum):
    PLANNING = later("Planning, with the model given")
    PREDICTION = later("Model-free prediction")
    ON_POLICY = later("Model-free control, on-policy")
    OFF_POLICY = later("Model-free control, off-policy")
    LEARNED_MODEL = later("Control with a learned model")
    BANDIT = later("Bandit methods")


class ConvergesTo(Enum):
    """What an algorithm converges to as its rate decays."""

    OPTIMUM = auto()  # also for any of our control learners whose limit is not known
    GIVEN_POLICY = auto()
    BEST_SOFT_POLICY = auto()
    UNKNOWN = auto()  # a user's code that does not say; its values are not scored


_SPELLINGS = {
    "optimum": ConvergesTo.OPTIMUM,
    "policy": ConvergesTo.GIVEN_POLICY,
    "soft-optimum": ConvergesTo.BEST_SOFT_POLICY,
    None: ConvergesTo.UNKNOWN,
}


def parse_converges_to(name: str, converges_to: object) -> ConvergesTo:
    """Return the limit that a user's code names. Nothing is guessed: like learners differ."""
    if not isinstance(converges_to, str | None) or converges_to not in _SPELLINGS:
        raise InputError(
            tr(
                "{name}.converges_to is {value}. It must be one of: {choices}.",
                name=name,
                value=repr(converges_to)[:80],
                choices=", ".join(map(repr, _SPELLINGS)),
            )
        )
    return _SPELLINGS[converges_to]


@dataclass(frozen=True, eq=False, kw_only=True)
class Algorithm:
    """A way to learn or plan: its names, its state, and the tick that works on that state."""

    name: str
    title: str
    family: Family
    summary: str
    # The method in one line, for the form. A rule's is derived from its code.
    formula: str = ""
    # Steps that the formula leaves unsaid, which its pseudocode gives before it.
    before_formula: tuple[str, ...] = ()
    state: type[Learner]
    # Does one piece of work: a move, or an update, or a move and its update.
    tick: Callable[[Any], None]
    # The update that `tick` calls, from which explanations are derived.
    equation: Equation[Any] | None
    converges_to: ConvergesTo = ConvergesTo.OPTIMUM
    # Defaults that differ from those which the state's parts declare.
    defaults: Mapping[str, Value] = field(default_factory=dict)
    # Parameters that come first in the form, out of their parts' order.
    leading: tuple[str, ...] = ()
    # Advanced parameters that are the point of this algorithm, and so are shown at once.
    featured: tuple[str, ...] = ()
    # Whether to compile kernels of their own for the usual settings. It pays for a tiny tick.
    tuned: bool = False
    # If so, `tick` runs as plain Python, where a debugger can step through it.
    interpreted: bool = False
    # If so, `tick` calls a user's class, whose own state can be neither rewound nor saved.
    is_agent: bool = False
    # Returns this algorithm in any process, where it can then be compiled. It can be pickled.
    find: Callable[[], "Algorithm"] | None = None

    @cached_property
    def parameter_fields(self) -> dict[str, str]:
        """The state's field for each parameter. Of two with one name, the first is offered."""
        fields: dict[str, str] = {}
        for name, declared in self.state.declared_numbers.items():
            if declared.parameter:
                fields.setdefault(declared.parameter.name, name)
        return {name: fields[name] for name in self.leading} | fields

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        numbers = self.state.declared_numbers
        declared = filter(
            None, (numbers[name].parameter for name in self.parameter_fields.values())
        )
        return tuple(
            replace(
                each,
                default=self.defaults.get(each.name, each.default),
                advanced=each.advanced and each.name not in self.featured,
            )
            for each in declared
        )

    @cached_property
    def code_key(self) -> str:
        """A hash of all that its kernels are compiled from: its code, and its state's layout."""
        numbers = self.state.declared_numbers.items()
        layout = [(name, each.c_type, each.is_setting) for name, each in numbers]
        return fingerprint(self.tick, layout, self.state.declared_tables, self.is_users_rule)

    @cached_property
    def users_functions(self) -> list[FunctionType]:
        """The functions of a user's rule, with those that they call."""
        return users_functions_in(cast(FunctionType, self.tick)) if self.is_users_rule else []

    @cached_property
    def interprets_exactly(self) -> bool:
        """Whether its ticks give the kernel's very bits in Python. Tests show that ours do."""
        return not (self.is_users or users_functions_in(cast(FunctionType, self.tick)))

    @property
    def code(self) -> str:
        """The text to read: its equation, and the public functions beside it and its tick."""
        if self.equation is None:
            return ""
        first, used = self.equation.function, functions_in(cast(FunctionType, self.tick))
        modules = first.__module__, unwrap(self.tick).__module__
        beside = (each for each in used if each.__module__ in modules)
        shown = dict.fromkeys([first, *(each for each in beside if each.__name__[0] != "_")])
        return "\n\n".join(text[text.index("def ") :] for text in map(getsource, shown))

    @property
    def shown_formula(self) -> str:
        return self.formula

    @property
    def moves(self) -> bool:
        """Whether an agent walks the world. If not, a step is a backup and an episode a sweep."""
        return issubclass(self.state, Acting)

    @property
    def sweeps(self) -> bool:
        return issubclass(self.state, Sweeping)

    @property
    def takes_policy(self) -> bool:
        return issubclass(self.state, TakingPolicy)

    @property
    def is_users_rule(self) -> bool:
        return self.state.runs_users_rule

    @property
    def is_users(self) -> bool:
        """Whether it is a user's rule or class, and so has no name that we could look up."""
        return self.is_users_rule or self.is_agent

    @property
    def is_unrun(self) -> bool:
        """Whether it is a rule that came with a file, and that the user has not allowed to run."""
        return False

    @property
    def scored(self) -> bool:
        """Whether there are exact values to hold its own against."""
        return self.converges_to is not ConvergesTo.UNKNOWN

    @property
    def controls(self) -> bool:
        """Whether it seeks a good policy. A user's state values may be only a prediction."""
        return not self.takes_policy and (self.scored or self.state.by_action)

    def for_run(
        self, mdp: Mdp, parameters: Mapping[str, Value], seed: int, policy: Floats | None
    ) -> "Algorithm":
        """Return the algorithm as one run uses it. A user's agent shows its table only here."""
        return self

    def engines_parameters(self, parameters: Mapping[str, Value]) -> dict[str, Value]:
        """Return these without a user's own, which may share a name with one of ours."""
        own = {name for name, field in self.parameter_fields.items() if field.startswith("own_")}
        return {name: value for name, value in parameters.items() if name not in own}

    def representation(self, parameters: Mapping[str, Value]) -> Representation:
        if issubclass(self.state, Approximating):
            return self.state.representation_of(self.engines_parameters(parameters))
        if not issubclass(self.state, Representable):
            return Representation()
        return Representation.of(self.engines_parameters(parameters))

    def stated(self, parameters: Mapping[str, Value]) -> dict[str, Value]:
        """Return these as files and results state them: a plain table goes without saying."""
        ours = self.engines_parameters(parameters) if issubclass(self.state, Representable) else {}
        usual = {each.name: each.default for each in PARAMETERS if each.name in ours}
        is_plain = all(ours[name] == default for name, default in usual.items())
        return {name: each for name, each in parameters.items() if not (is_plain and name in usual)}

    def represented(self, parameters: Mapping[str, Value]) -> "Algorithm":
        """Return the algorithm whose state and tick keep estimates as these parameters say."""
        chosen = self.representation(parameters)
        return self if chosen.is_table else self._with_weights(chosen.is_network)

    def _with_weights(self, is_network: bool) -> "Algorithm":
        from gridstudio.engine.approximation.ticks import with_weights

        if is_network not in self._variants:
            state, tick = with_weights(self.state, self.tick, is_network)
            find = self.find and partial(_find_with_weights, self.find, is_network)
            self._variants[is_network] = replace(self, state=state, tick=tick, find=find)
        return self._variants[is_network]

    @cached_property
    def _variants(self) -> dict[bool, "Algorithm"]:
        return {}

    def check(self, mdp: Mdp, parameters: Mapping[str, Value]) -> None:
        """Raise InputError if this algorithm cannot work on `mdp`, with these from `resolve`."""
        state = self.represented(parameters).state
        state.check(mdp)
        state.check_parameters(mdp, self.engines_parameters(parameters))

    def notes_on(self, mdp: Mdp) -> list[str]:
        """Return what the user should know about running it on this MDP."""
        if self.family is not Family.BANDIT or mdp.gamma == 0 or mdp.ends.all():
            return []
        return [
            tr(
                "This world is no bandit. A bandit method seeks only the best next reward in "
                "each state, whatever follows it. Q-learning looks ahead."
            )
        ]

    def check_runnable(self) -> None:
        """Raise InputError if its code came from a file, and may not run yet."""

    def accepts(self, name: str) -> bool:
        return name in self.parameter_fields

    def resolve(self, given: Mapping[str, Any]) -> dict[str, Value]:
        """Return every parameter's value: the `given` ones validated, the rest at their defaults.

        Giving a variant's own parameter chooses that variant: `temperature` means softmax.
        Step sizes that are not given suit the representation.
        """
        chosen = parse_all(self.parameters, given, self.name)
        values = with_variants(self.parameters, chosen)
        scale = self.representation(values).rate_scale
        for name in (self.engines_parameters(values).keys() & RATES) - chosen.keys():
            values[name] = rescaled(values[name], scale)
        return values


def _find_with_weights(find: Callable[[], Algorithm], is_network: bool) -> Algorithm:
    return find()._with_weights(is_network)
