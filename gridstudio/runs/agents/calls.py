"""Calling a user's agent: what its arguments mean, going by their names, and what goes wrong."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.engine.rules.mistakes import RuleError

# Each meaning with its other spellings, less underscores. Unknown names go by this order.
CONSTRUCTOR = {
    "states": "nstates numstates statecount statesize statedim ns nobs nobservations obsn",
    "actions": "nactions numactions actioncount actionsize actiondim na actn",
    "gamma": "discount discountfactor",
    "rng": "generator",
    "seed": "randomseed",
}
ACT = {"state": "s obs observation", "allowed": "allowedactions legal legalactions validactions"}
LEARN = {
    "state": "s s0 obs observation",
    "action": "a a0",
    "reward": "r",
    "next_state": "s1 s2 sp ns snext sprime nexts newstate statenext nextobs nextobservation",
    "terminated": "done terminal isdone isterminal ended",
    "truncated": "",
    "next_action": "a1 a2 ap na anext aprime nexta newaction actionnext",
}
_BY_POSITION = {"states", "actions", "state", "action", "reward", "next_state", "terminated"}
_PRIMED = {"s_": "next_state", "state_": "next_state", "a_": "next_action"}
_PRIMED |= {"action_": "next_action"}
_OUR_FOLDER = str(Path(__file__).parent)


class AgentError(InputError):
    """A user's agent failed. The message holds its traceback."""


@contextmanager
def reporting(name: str) -> Iterator[None]:
    """Turn whatever the user's code raises into an `AgentError`."""
    try:
        yield
    except (AgentError, RuleError):
        raise
    except (Exception, SystemExit) as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename.startswith(_OUR_FOLDER):
            frames = frames.tb_next
        lines = traceback.format_exception(type(error), error, frames)
        problem = tr("{agent} raised an exception.", agent=name)
        raise AgentError(f"{problem}\n\n{''.join(lines).rstrip()}") from error


class Call:
    """How to call one function, given values by meaning."""

    def __init__(self, function: Callable[..., Any], known: Mapping[str, str], name: str) -> None:
        spelt = {
            word: meaning
            for meaning, others in known.items()
            for word in (meaning.replace("_", ""), *others.split())
        }
        parameters = inspect.signature(function).parameters.values()
        self.meanings: dict[str, str] = {}  # by the name of the argument
        self.defaults: dict[str, Any] = {}  # of the arguments that mean nothing to us
        named = [each for each in parameters if each.kind not in _STARRED]
        for each in named:
            word = each.name.lower()
            if meaning := _PRIMED.get(word) or spelt.get(word.replace("_", "")):
                self.meanings[each.name] = meaning
        spare = [each for each in known if each in _BY_POSITION - set(self.meanings.values())]
        for each in named:
            if each.name in self.meanings:
                continue
            if each.default is not each.empty:
                self.defaults[each.name] = each.default
            elif spare and each.name != "env":
                self.meanings[each.name] = spare.pop(0)
            else:
                raise AgentError(
                    tr(
                        "There is nothing to pass for '{argument}' in {function}. "
                        "Give it a default, or name it one of: {names}.",
                        argument=each.name,
                        function=name,
                        names=", ".join(known),
                    )
                )
        self._leading = [each.name for each in named if each.kind is each.POSITIONAL_ONLY]
        starred = any(each.kind is each.VAR_POSITIONAL for each in parameters)
        self._starred = spare if starred and not named else []

    def __call__(self, function: Callable[..., Any], values: Mapping[str, Any], **more: Any) -> Any:
        given = {name: values[meaning] for name, meaning in self.meanings.items()} | more
        leading = [given.pop(name, self.defaults.get(name)) for name in self._leading]
        return function(*leading, *(values[meaning] for meaning in self._starred), **given)


_STARRED = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
