"""`@gridstudio.rule`: one plain function of a step, made into a whole algorithm."""

import functools
import inspect
import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any, overload

from gridstudio.core.errors import InputError
from gridstudio.core.fingerprint import fingerprint, users_functions_in
from gridstudio.core.progress import no_progress
from gridstudio.core.rebinding import Rebinder
from gridstudio.core.signatures import checked
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family, parse_converges_to
from gridstudio.engine.equation import Equation, generated
from gridstudio.engine.explaining.lines import Line, spaced, symbols_of
from gridstudio.engine.parts.choosing import expectation
from gridstudio.engine.rules.declaration import Declaration, declare
from gridstudio.engine.rules.learners import sources_of, state_of, tick_of
from gridstudio.engine.rules.mistakes import run_guarded
from gridstudio.engine.rules.side_effects import containers_of, draws_globally, sets_outside
from gridstudio.engine.rules.source import LOADED_MODULE, run_text, standalone_text
from gridstudio.mdp.model import Mdp

_WORLDS_GAMMA = later(
    "gamma is the world's, {gamma:g}, and not the rule's default. Set it on the world."
)
_OUTSIDE_TABLES = later(
    "If the rule changes {names}, that is neither rewound nor saved, and the same seed will not "
    "repeat the run. Keep what it learns in a gridstudio.table()."
)
NO_TEXT = later(
    "The text of the rule '{name}' cannot be saved, so a saved run of it cannot go on. "
    "Write a rule in a file or a notebook, with constants that are plain numbers."
)


class CodeNotRun(InputError):
    """The run was read from a file, and the user has not said that its rule may run."""


class Rule:
    """A function that `rule` has marked. It can still be called as it was written."""

    def __init__(self, function: Any, converges_to: str | None, choose: Any = None) -> None:
        for each in filter(None, (function, choose)):
            if not isinstance(each, FunctionType) or each.__name__ == "<lambda>":
                raise InputError(tr("A rule is a function that is written with def."))
        functools.update_wrapper(self, function)
        self.py_func: FunctionType = function
        self.chooser: FunctionType | None = choose
        parse_converges_to(function.__name__, converges_to)
        self.declaration = declare(function, choose, converges_to)
        # The whole text that it was loaded from, if it was.
        self.loaded_from: str | None = None
        self._made: tuple[str, RuleAlgorithm] | None = None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.py_func(*arguments, **named)

    def __repr__(self) -> str:
        return f"<Rule {self.declaration.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the functions by value: their names lead to this Rule, or to nothing."""
        from numba import cloudpickle

        parts = self.py_func, self.declaration.converges_to, self.chooser
        return _from_pickle, (cloudpickle.dumps(parts),)

    def as_algorithm(self) -> "RuleAlgorithm":
        """Return the algorithm, with the values that the rule's global names have now."""
        key = fingerprint(self.py_func, self.chooser, self.loaded_from, self.declaration.name)
        if not self._made or self._made[0] != key:
            self._made = key, _assemble(self, is_users=True)
        return self._made[1]

    def as_loaded(self, variable: str, text: str) -> "RuleAlgorithm":
        """Return the algorithm of a rule that running `text` has left in this variable.

        It takes the variable's name, by which it is found again: a factory's rules share theirs.
        """
        if self.py_func.__module__.startswith(LOADED_MODULE):  # and was not only imported there
            self.declaration, self.loaded_from = replace(self.declaration, name=variable), text
        return self.as_algorithm()

    def built_in(
        self, remark: Callable[[list[Line]], str] | None = None, **listing: Any
    ) -> "RuleAlgorithm":
        """Return one of our own algorithms, whose kernels need no guards."""
        traits = {"remark": staticmethod(remark)} if remark else {}
        return replace(_assemble(self, is_users=False, **traits), **listing)


@overload
def rule(function: Callable[..., Any], /) -> Rule: ...
@overload
def rule(
    *, converges_to: str | None = None, choose: Callable[..., Any] | None = None
) -> Callable[[Callable[..., Any]], Rule]: ...
@checked
def rule(
    function: Callable[..., Any] | None = None,
    /,
    *,
    converges_to: str | None = None,
    choose: Callable[..., Any] | None = None,
) -> Any:
    """Make an algorithm of a function that learns from one step.

    The function takes those that it needs of `q` or `v`, `s`, `a`, `r`, `s2`, `a2`, `done`,
    `alpha`, `gamma` and `visits`. Any other argument with a default is a parameter, or a further
    `table`.

    Parameters:
        function: the update, which `@rule` above its definition passes.
        converges_to: "optimum", "soft-optimum" (the best ε-greedy policy) or "policy" (the values
            of the given one). A rule that does not say is not scored.
        choose: a function that returns the action to take in `s`, in place of ε-greedy.

    Example:
        @gridstudio.rule(converges_to="optimum")
        def mine(q, s, a, r, s2, done, alpha, gamma):
            target = r if done else r + gamma * max(q[s2])
            q[s, a] += alpha * (target - q[s, a])

        gridstudio.train("cliff-walking", mine, episodes=500)
    """
    mark = functools.partial(Rule, converges_to=converges_to, choose=choose)
    return mark if function is None else mark(function)


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleAlgorithm(Algorithm):
    declaration: Declaration
    # None for one that was read from a file, and whose code has not been run.
    rule: Rule | None
    # Python that defines the rule by itself. None if its source cannot be had.
    find_text: Callable[[], str | None]

    @functools.cached_property
    def text(self) -> str | None:
        return self.find_text()

    @property
    def is_unrun(self) -> bool:
        return self.rule is None

    @property
    def code(self) -> str:
        return self.text or ""

    @functools.cached_property
    def shown_formula(self) -> str:
        return _formula(self.equation, self.state) if self.equation else self.formula

    @functools.cached_property
    def _containers(self) -> list[str]:
        written = (self.rule.py_func, self.rule.chooser) if self.rule else ()
        functions = (each for root in filter(None, written) for each in users_functions_in(root))
        return sorted({name for each in functions for name in containers_of(each)})

    def notes_on(self, mdp: Mdp) -> list[str]:
        argument = self.rule and inspect.signature(self.rule.py_func).parameters.get("gamma")
        notes = []
        if argument and argument.default not in (argument.empty, mdp.gamma):
            notes.append(tr(_WORLDS_GAMMA, gamma=mdp.gamma))
        if self._containers:
            notes.append(tr(_OUTSIDE_TABLES, names=", ".join(self._containers)))
        if self.rule and self.is_users_rule and self.text is None:
            notes.append(tr(NO_TEXT, name=self.name))
        return notes

    def check_runnable(self) -> None:
        if self.rule is None:
            raise CodeNotRun(
                tr(
                    "This run was made by the rule '{name}', and opening a file never runs code. "
                    "Read it with gridstudio list FILE; if you trust it, give --run-code "
                    "(run_code=True).",
                    name=self.name,
                )
            )

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the rule's source, from which another process makes the algorithm again."""
        if self.rule is None:
            return unrun_algorithm, (self.declaration, self.text, self.formula)
        # One that was loaded here is in no module that another process could import.
        if self.rule.loaded_from:
            file = self.rule.py_func.__code__.co_filename
            return _from_text, (self.rule.loaded_from, file, self.name)
        return Rule.as_algorithm, (self.rule,)


def _from_pickle(parts: bytes) -> Rule:
    return Rule(*pickle.loads(parts))


@functools.lru_cache(maxsize=16)
def _from_text(text: str, file: str, name: str) -> RuleAlgorithm:
    found: Rule = vars(run_text(text, file))[name]
    return found.as_loaded(name, text)


def unrun_algorithm(declared: Declaration, text: str | None, formula: str) -> RuleAlgorithm:
    """Return an algorithm that can hold a saved run's tables, but refuses to make a step."""
    declared.check()
    state = state_of(declared, is_users=True, assumes_greed=False)
    listing: dict[str, Any] = _listing(declared, "") | {"formula": formula, "interpreted": True}
    return RuleAlgorithm(
        **listing,
        state=state,
        tick=lambda learner: None,
        equation=None,
        rule=None,
        find_text=lambda: text,
    )


def _assemble(source: Rule, is_users: bool, **traits: Any) -> RuleAlgorithm:
    declared, written = source.declaration, list(filter(None, (source.py_func, source.chooser)))
    update = _equation(source.py_func, declared, choosing=False)
    chooser = source.chooser and _equation(source.chooser, declared, choosing=True)
    find_text = functools.partial(standalone_text, *written, declared=declared)
    if is_users:
        functions = [each for root in written for each in users_functions_in(root)]
        traits["draws_globally"] = any(map(draws_globally, functions))
        # At once, since the user's file and constants may change.
        one_file = len({each.__code__.co_filename for each in functions}) == 1
        text = (one_file and source.loaded_from) or find_text() or source.loaded_from
        find_text = functools.partial(lambda: text)
    reads_best = "max" in source.py_func.__code__.co_names and "q" in declared.takes
    is_plain = not declared.tables and "a2" not in declared.takes
    state = state_of(declared, is_users, assumes_greed=reads_best and is_plain, **traits)
    return RuleAlgorithm(
        **_listing(declared, inspect.getdoc(source.py_func) or ""),
        state=state,
        tick=tick_of(declared, state, update, chooser),
        equation=update,
        tuned=True,
        rule=source,
        find_text=find_text,
    )


def _listing(declared: Declaration, about: str) -> dict[str, Any]:
    limit = parse_converges_to(declared.name, declared.converges_to)
    on_policy = limit is ConvergesTo.BEST_SOFT_POLICY or "a2" in declared.takes
    control = Family.ON_POLICY if on_policy else Family.OFF_POLICY
    return {
        "name": declared.name,
        "title": declared.name,
        "family": control if declared.by_action or declared.chooses else Family.PREDICTION,
        "summary": about.partition("\n")[0] or later("Your own rule."),
        "converges_to": limit,
        "defaults": declared.defaults,
        "declaration": declared,
    }


def _equation(function: FunctionType, declared: Declaration, choosing: bool) -> Equation[Any]:
    """Return the function as an equation, with every argument positional and none left out."""
    takes = declared.chooser_takes if choosing else declared.takes
    sources = sources_of(declared, choosing)
    for name, each in inspect.signature(function).parameters.items():
        if name not in (*(takes or ()), *declared.parameters, *declared.tables):
            sources[name] = generated("learner", "return constant", constant=each.default)
    # A copy keeps today's constants. A rule that sets a global must have the real ones.
    if not any(map(sets_outside, users_functions_in(function))):
        function = Rebinder(kept=(expectation,)).copy(function)
    code = function.__code__
    count = code.co_argcount + code.co_kwonlyargcount
    code = code.replace(co_argcount=count, co_posonlyargcount=0, co_kwonlyargcount=0)
    positional = FunctionType(code, function.__globals__, None, None, function.__closure__)
    return Equation(positional, sources, writes=not choosing)


def _formula(equation: Equation[Any], state: Any) -> str:
    """Return the update in symbols, from a trial step between two made-up states."""
    from gridstudio.engine.explaining.tracing import trial_lines

    learner = state.create()
    learner.states = learner.actions = learner.rate_count = 2
    learner.next_state, learner.rate, learner.gamma, learner.steps = 1, 0.5, 0.5, 1
    learner.updated_action = 0 if state.by_action else -1
    learner.fit_tables()
    for name, declared in learner.declared_tables.items():
        if name.endswith("visits") or declared.symbol.startswith("π"):
            getattr(learner, name).fill(1)
    lines: list[Line] = []
    run_guarded(lambda: lines.extend(trial_lines(equation, learner)), learner, no_progress)
    texts = (f"{line.result.symbol} ← {spaced(symbols_of(line.expression))}" for line in lines)
    return ";  ".join(dict.fromkeys(texts)).replace(" × ", " ")
