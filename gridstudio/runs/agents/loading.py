"""Loading a user's rule or agent class, which happens only when the user asks for it."""

import os
from functools import lru_cache, partial
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.fingerprint import fingerprint
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded, reading
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import later, tr
from gridstudio.core.watchdog import call_watched
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.rules.mistakes import RuleError, mistake_from
from gridstudio.engine.rules.rule import NO_TEXT, Rule, RuleAlgorithm
from gridstudio.engine.rules.source import run_text
from gridstudio.runs.agents.algorithm import as_algorithm, declare_agent, is_agent_class
from gridstudio.runs.agents.calls import AgentError, reporting

_NO_RULE = later("There is no rule here. Put @gridstudio.rule above a function.")


def to_algorithm(given: Any) -> Algorithm:
    """Return the algorithm that a name, a rule or an agent class stands for."""
    if isinstance(given, Algorithm):
        return given
    if isinstance(given, str):
        return find_algorithm(given)
    if isinstance(given, Rule):
        return given.as_algorithm()
    if callable(given) and not isinstance(given, type):
        name = getattr(given, "__name__", repr(given)[:80])
        raise InputError(tr("Put @gridstudio.rule above the definition of {name}.", name=name))
    if not isinstance(given, type):
        raise refusal("algorithm", tr("a name, a rule, or an agent's class"), given)
    return as_algorithm(given)


@checked
def load_agent(source: str | os.PathLike[str], progress: Progress = no_progress) -> Algorithm:
    """Run a Python file and return its rule or agent class, as an algorithm for `train`.

    Parameters:
        source: "FILE.py", or "FILE.py:name" to pick among several.
        progress: called while the file is slow to run. It cancels by raising.

    Example:
        with open("mine.py", "w") as file:
            print("import gridstudio", "@gridstudio.rule", sep="\\n", file=file)
            print("def last_reward(q, s, a, r): q[s, a] = r", file=file)
        print(gridstudio.load_agent("mine.py").name)
    """
    file, colon, name = os.fspath(source).rpartition(":")
    if not colon or not name.isidentifier():
        file, name = os.fspath(source), ""
    path = expanded(file)
    with reading(path) as opened:
        code = opened.read()
    with reporting(path.name):
        text = decode_source(code)
    return call_watched(partial(_load, text, str(path.absolute()), name, insist=True), progress)


def load_text(
    text: str, file: Path | None = None, name: str = "", progress: Progress = no_progress
) -> Algorithm:
    """Run a text as if it were in `file`, and return its rule or class of this name, or its last.

    A mistake is a `RuleError` with its line.
    """
    # Its own folder name keeps the lines of each text apart in tracebacks.
    place = str(file or f"<{fingerprint(text)}>/rule.py")
    try:
        return call_watched(partial(_load, text, place, name, insist=False), progress)
    except AgentError as error:
        raise (mistake_from(error.__cause__) if error.__cause__ else error) from None


def load_rule(text: str, name: str = "", progress: Progress = no_progress) -> RuleAlgorithm:
    """Return `load_text` of a text that must give a rule."""
    loaded = load_text(text, None, name, progress)
    if not isinstance(loaded, RuleAlgorithm):
        raise RuleError(tr(_NO_RULE))
    return loaded


def trust(algorithm: Algorithm, progress: Progress = no_progress) -> Algorithm:
    """Return an algorithm that was read from a file, with its rule's text run if it has one."""
    if not isinstance(algorithm, RuleAlgorithm) or algorithm.rule:
        return algorithm
    if algorithm.text is None:
        raise InputError(tr(NO_TEXT, name=algorithm.name))
    loaded = load_rule(algorithm.text, algorithm.name, progress)
    if loaded.declaration != algorithm.declaration:
        raise InputError(tr("The rule's text does not have the arguments that the file lists."))
    return loaded


def _load(text: str, file: str, name: str, insist: bool) -> Algorithm:
    with reporting(Path(file).name):
        module = run_text(text, file)
    variable = _pick(module, Path(file).name, name, insist)
    found = vars(module)[variable]
    if isinstance(found, Rule):
        return found.as_loaded(variable, text)
    if not is_agent_class(found):
        return to_algorithm(found)  # which says what it lacks
    return declare_agent(found, f"{file}:{found.__name__}", (_load_again, (text, file, variable)))


@lru_cache(maxsize=16)
def _load_again(text: str, file: str, name: str) -> Algorithm:
    return _load(text, file, name, insist=True)


def _pick(module: ModuleType, file: str, name: str, insist: bool) -> str:
    """Return the variable to run. Where `name` leaves a doubt, `insist` refuses to guess."""
    found = {
        key: each
        for key, each in vars(module).items()
        if isinstance(each, Rule) or is_agent_class(each)
    }
    if name in found or (insist and callable(vars(module).get(name))):
        return name
    if not found and not insist:
        raise RuleError(tr(_NO_RULE))
    if not found:
        raise InputError(
            tr(
                "{file} has no @gridstudio.rule, and no class with act and learn methods.",
                file=file,
            )
        )
    choices = [key for key in found if found[key].__module__ == module.__name__] or list(found)
    if not insist or (not name and len({found[key] for key in choices}) == 1):
        return choices[-1]
    raise InputError(
        tr(
            "Name an agent of {file}, as in {file}:{first}. It has: {names}.",
            file=file,
            first=next(iter(found)),
            names=", ".join(found),
        )
    )
