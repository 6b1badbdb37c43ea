"""An algorithm's formulas as they are with a representation, where updates move weights."""

import re
from collections.abc import Mapping
from itertools import chain

from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.deep_q import DeepQ

BETWEEN = ";  "
_LONGEST_WORKED_OVER = 600
_WRITE = re.compile(r"(?P<entry>(?P<table>[^\s(]+)\((?P<place>[^()]+)\)) ← (?P<value>.+)")


def formulas_of(algorithm: Algorithm, parameters: Mapping[str, Value]) -> list[str]:
    """Return the lines of its update, after one that says how weights give an estimate."""
    updates = update_formulas(algorithm, parameters, tr(algorithm.shown_formula))
    return list(filter(None, [estimate_formula(algorithm, parameters), *updates]))


def estimate_formula(algorithm: Algorithm, parameters: Mapping[str, Value]) -> str:
    """Return how linear weights give an estimate; or "" for a table or a network."""
    representation = algorithm.representation(parameters)
    if representation.is_table or representation.is_network:
        return ""
    if not algorithm.state.by_action:
        return "V(s) = w · x(s)"
    return "Qᵢ(s,a) = wᵢ(a) · x(s)" if algorithm.state.averaged else "Q(s,a) = w(a) · x(s)"


def update_formulas(
    algorithm: Algorithm, parameters: Mapping[str, Value], formula: str
) -> list[str]:
    """Return a formula's lines, with each write to an estimate told as a step of its weights."""
    if issubclass(algorithm.state, DeepQ) and not parameters["target_network"]:
        formula = formula.replace("Q⁻", "Q")
    elif issubclass(algorithm.state, DeepQ) and parameters["double_q"]:
        formula = formula.replace("max Q⁻(S′,a)", "Q⁻(S′,A*)")
    lines = list(filter(None, formula.split(BETWEEN)))
    representation = algorithm.representation(parameters)
    if representation.is_table:
        return lines
    tables = algorithm.state.declared_tables.values()
    learned = {table.symbol for table in tables if table.learned}
    told = (_in_weights(line, learned, representation.is_network) for line in lines)
    return list(chain.from_iterable(told))


def _in_weights(line: str, learned: set[str], is_network: bool) -> list[str]:
    write = _WRITE.fullmatch(line) if len(line) <= _LONGEST_WORKED_OVER else None
    if not write or write["table"] not in learned:
        return [line]
    entry, value = write["entry"], write["value"]
    sign, step = "+", f"[{value} − {entry}]"
    if value.startswith((f"{entry} + ", f"{entry} − ")):
        its_sign, rest = value[len(entry) + 1], value[len(entry) + 3 :]
        if not _is_sum(rest):
            sign, step = its_sign, rest
    table, is_traced = write["table"], f" z({write['place']})" in step
    weights = "w" + table[1:] if table[0] in "VQ" else table
    if is_network:
        # The step is scaled, so that it moves the entry by about Δ, as in a table.
        amount, each = step if sign == "+" else f"−{step}", "Σ " if is_traced else ""
        return [f"Δ = {amount}", f"{weights} ← {weights} + {each}Δ ∇{entry} / max |∇|²"]
    step = step.replace(" z(", " Σ z(") if is_traced else step
    return [f"{weights} ← {weights} {sign} {step} ∇{entry}"]


def _is_sum(text: str) -> bool:
    depth = 0
    for before, sign in zip(f" {text}", text, strict=False):
        depth += (sign in "([") - (sign in ")]")
        if not depth and sign in "+−" and before == " ":
            return True
    return False
