"""The algorithm of a run as plain data: one of ours by name, or a user's rule with its text.

Reading never runs that text. The declaration beside it says what the saved tables are.
"""

from collections.abc import Mapping
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.rules import declaration as rules
from gridstudio.engine.rules.declaration import Declaration, OwnTable
from gridstudio.engine.rules.rule import RuleAlgorithm, unrun_algorithm
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, field, out_of_range

_KEYS = ("converges_to", "takes", "choose_takes", "formula", "text", "parameters", "tables")


def algorithm_to_dict(algorithm: Algorithm) -> Data:
    if not (isinstance(algorithm, RuleAlgorithm) and algorithm.is_users_rule):
        return {"algorithm": algorithm.name}
    declared = algorithm.declaration
    section = {
        "converges_to": declared.converges_to,
        "takes": list(declared.takes),
        "choose_takes": None if declared.chooser_takes is None else list(declared.chooser_takes),
        "formula": algorithm.shown_formula,
        "text": algorithm.text,
        "defaults": dict(declared.defaults) or None,
        "parameters": {
            name: _parameter_to_dict(each) for name, each in declared.parameters.items()
        },
        "tables": {name: _table_to_dict(each) for name, each in declared.tables.items()},
    }
    kept = {key: value for key, value in section.items() if value is not None and value != {}}
    return {"algorithm": algorithm.name, "rule": kept}


def algorithm_from_dict(data: Mapping[str, Any]) -> Algorithm:
    """Return the algorithm. A user's rule cannot make a step until `trust` has run its text."""
    name = field(data, "algorithm", str)
    if "rule" not in data:
        return find_algorithm(name)
    with at("[rule]"):
        section = field(data, "rule", dict)
        check_keys(section, (*_KEYS, "defaults"))
        parameters, tables = (_sections(section, key) for key in ("parameters", "tables"))
        declared = Declaration(
            _identifier(name),
            field(section, "converges_to", str) if "converges_to" in section else None,
            _names(section, "takes"),
            _names(section, "choose_takes") if "choose_takes" in section else None,
            {key: _parameter(key, each) for key, each in parameters.items()},
            {key: _table(each) for key, each in tables.items()},
            _defaults(field(section, "defaults", dict, {})),
        )
        text = field(section, "text", str) if "text" in section else None
        return unrun_algorithm(declared, text, field(section, "formula", str, ""))


def _parameter_to_dict(declared: Parameter) -> Data:
    data = {"default": declared.default, "low": declared.low, "high": declared.high}
    return data | ({} if declared.help == rules.parameter(0).help else {"help": declared.help})


def _table_to_dict(declared: OwnTable) -> Data:
    if declared.start is None:
        return {"estimates": True}
    return {"axes": list(declared.axes), "start": declared.start}


def _identifier(name: Any) -> str:
    if not (isinstance(name, str) and name.isidentifier()):
        raise InputError(tr("'{name}' is not a name that Python allows.", name=name))
    return name


def _names(data: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(map(_identifier, field(data, key, list)))


def _sections(data: Mapping[str, Any], key: str) -> dict[str, Data]:
    found = field(data, key, dict, {})
    return {_identifier(name): field(found, name, dict) for name in found}


def _parameter(argument: str, data: Data) -> Parameter:
    check_keys(data, ("default", "low", "high", "help"))
    numbers = [data.get(key) for key in ("default", "low", "high")]
    if not all(isinstance(each, int | float) for each in numbers):
        raise out_of_range(argument)
    return rules.named(rules.parameter(*numbers, field(data, "help", str, "")), argument)  # type: ignore[arg-type, call-arg]


def _table(data: Data) -> OwnTable:
    check_keys(data, ("axes", "start", "estimates"))
    if data.get("estimates") is True:
        return OwnTable((), None)
    declared: OwnTable = rules.table(*field(data, "axes", list), start=data.get("start", 0.0))
    return declared


def _defaults(data: Data) -> dict[str, Value]:
    check_keys(data, rules.SHARED)
    return {name: rules.share(name, value) for name, value in data.items()}
