"""Loading a user's rule or agent class, which happens only when the user asks for it."""

import os
import sys
from functools import lru_cache, partial
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.fingerprint import fingerprint
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import reading
from gridstudio.core.text import tr
from gridstudio.core.watchdog import call_watched
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.rules.mistakes import RuleError, mistake_from
from gridstudio.engine.rules.rule import NO_TEXT, Rule, RuleAlgorithm
from gridstudio.engine.rules.source import LOADED_MODULE, run_text
from gridstudio.runs.agents.algorithm import as_algorithm, declare_agent, is_agent_class
from gridstudio.runs.agents.calls import reporting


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
    return as_algorithm(given)


def load_agent(source: str | os.PathLike[str], progress: Progress = no_progress) -> Algorithm:
    """Run "FILE.py" and return its one rule or agent class; "FILE.py:name" picks among several."""
    file, colon, name = os.fspath(source).rpartition(":")
    if not colon or not name.isidentifier():
        file, name = os.fspath(source), ""
    path = Path(file).expanduser()
    with reading(path) as opened:
        code = opened.read()
    return call_watched(partial(_from_file, code, path.absolute(), name), progress)


def load_rule(text: str, name: str = "", progress: Progress = no_progress) -> RuleAlgorithm:
    """Run a text and return its one rule, or the one of this name if it has several.

    A mistake is a `RuleError` with its line.
    """
    # Its own folder name keeps the lines of each text apart in tracebacks.
    file = f"<{fingerprint(text)}>/rule.py"

    def load() -> RuleAlgorithm:
        try:
            module = run_text(text, file)
        except (Exception, SystemExit) as error:
            raise mistake_from(error) from None
        rules = {key: each for key, each in vars(module).items() if isinstance(each, Rule)}
        named = [each for each in rules.values() if each.declaration.name == name]
        if not rules:
            raise RuleError(tr("There is no rule here. Put @gridstudio.rule above a function."))
        return _loaded((named or list(rules.values()))[-1], text)

    return call_watched(load, progress)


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


@lru_cache(maxsize=16)
def _from_file(code: bytes, path: Path, name: str) -> Algorithm:
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # as for any script, the files beside it import
    with reporting(path.name):
        text = decode_source(code)
        module = run_text(text, str(path))
    found = _pick(module, path.name, name)
    if isinstance(found, Rule):
        return _loaded(found, text)
    return declare_agent(found, f"{path}:{found.__name__}", (_from_file, (code, path, name)))


def _loaded(rule: Rule, text: str) -> RuleAlgorithm:
    if rule.py_func.__module__.startswith(LOADED_MODULE):  # and was not only imported there
        rule.loaded_from = text
    return rule.as_algorithm()


def _pick(module: ModuleType, file: str, name: str) -> Any:
    found = {
        key: each
        for key, each in vars(module).items()
        if isinstance(each, Rule) or is_agent_class(each)
    }
    if name in found:
        return found[name]
    if callable(unmarked := vars(module).get(name)):
        return to_algorithm(unmarked)  # which says what it lacks
    own = {each for each in found.values() if each.__module__ == module.__name__}
    if not found:
        raise InputError(
            tr(
                "{file} has no @gridstudio.rule, and no class with act and learn methods.",
                file=file,
            )
        )
    if not name and len(choices := own or set(found.values())) == 1:
        return choices.pop()
    raise InputError(
        tr(
            "Name an agent of {file}, as in {file}:{first}. It has: {names}.",
            file=file,
            first=next(iter(found)),
            names=", ".join(found),
        )
    )
