"""Holding the arguments of a public call to its signature, so that a bad one is an InputError."""

import inspect
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, later, tr

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def _is_truth(value: Any) -> bool:
    return not getattr(value, "ndim", 0) and hasattr(value, "real") and value in (0, 1)


def _is_list(value: Any) -> bool:
    is_flat = getattr(value, "ndim", 1) == 1 and not isinstance(value, bytes | Mapping)
    return is_flat and isinstance(value, Iterable)


# By annotation: whether a value is one, and what to call it. Numbers have parsers of their own.
_TYPES: dict[Any, tuple[Callable[[Any], bool], str]] = {
    os.PathLike: (lambda value: isinstance(value, os.PathLike), later("a path")),
    Sequence: (_is_list, later("a list")),
    Mapping: (lambda value: isinstance(value, Mapping), later("a dict")),
    Callable: (callable, later("a function")),
    str: (lambda value: isinstance(value, str), later("text")),
    bool: (_is_truth, later("True or False")),
    NoneType: (lambda value: value is None, ""),
}


class CallError(InputError, TypeError):
    """An argument is missing or unknown. Python's own error for that is a TypeError."""


def refusal(name: str, wanted: str, value: Any) -> InputError:
    """Return the error for an argument that is not what is `wanted`, which is translated."""
    return InputError(
        tr(
            "{name} must be {wanted}, not {value}.",
            name=name,
            wanted=wanted,
            value=" ".join(reprlib.repr(value).split()),
        )
    )


def checked(call: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Make a call refuse an argument that is unknown, missing, or not of its annotated type.

    Only paths, text, truth values, functions, lists and dicts are told apart. The call itself
    looks at anything else.
    """
    signature = inspect.signature(call)

    @wraps(call)
    def checking(*arguments: Arguments.args, **named: Arguments.kwargs) -> Returned:
        try:
            given = signature.bind(*arguments, **named).arguments
        except TypeError as error:
            raise CallError(_unbound(call.__name__, signature, named, error)) from None
        for name, value in given.items():
            _check(signature.parameters[name], value)
        return call(*arguments, **named)

    return checking


def _unbound(call: str, signature: inspect.Signature, named: Iterable[str], error: Any) -> str:
    known = [name for name in signature.parameters if name != "self"]
    takes_any = any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values())
    if takes_any or not (unknown := [name for name in named if name not in signature.parameters]):
        return f"{call}: {error}."
    problem = tr("{call} has no argument '{name}'.", call=call, name=unknown[0])
    return f"{problem} {did_you_mean(unknown[0], known)}" if known else problem


def _check(parameter: inspect.Parameter, value: Any) -> None:
    hint = parameter.annotation
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = [get_origin(member) or member for member in members]
    if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
        return
    if isinstance(value, str) and "\0" in value:  # which no file's name can have
        raise refusal(parameter.name, tr("text without a NUL character"), value)
    if all(kind in _TYPES and not _TYPES[kind][0](value) for kind in kinds):
        wanted = next(words for kind, (_, words) in _TYPES.items() if kind in kinds)
        raise refusal(parameter.name, tr(wanted), value)
