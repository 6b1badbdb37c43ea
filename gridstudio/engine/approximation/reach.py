"""Whether an equation reads estimates of states other than the step's own two."""

import ast
import inspect
import textwrap
from typing import Any

from gridstudio.core.fingerprint import is_users
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.equation import Equation

_STEP_STATES = {"s", "s2"}


def reads_other_states(equation: Equation[Any], state: type[Approximating]) -> bool:
    """Return False only if the source shows that each such table is indexed by `s` or `s2`.

    A needless True costs time, and changes no result.
    """
    if not state.runs_users_rule and not is_users(equation.function.__code__):
        return False
    learned = {name for name, declared in state.declared_tables.items() if declared.learned}
    tables = {name for name, source in equation.arguments.items() if source in learned}
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(equation.function)))
    except (OSError, SyntaxError):
        return True
    nodes = list(ast.walk(tree))
    near = {id(node.value) for node in nodes if isinstance(node, ast.Subscript) and _is_near(node)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    used = {node.id for node in names}
    is_rebound = any(node.id in _STEP_STATES and type(node.ctx) is not ast.Load for node in names)
    is_nested = sum(isinstance(node, ast.FunctionDef | ast.Lambda) for node in nodes) != 1
    is_own = used & _STEP_STATES <= equation.arguments.keys()
    is_far = any(node.id in tables and id(node) not in near for node in names)
    return is_far or is_rebound or is_nested or not is_own


def _is_near(subscript: ast.Subscript) -> bool:
    index = subscript.slice
    first = index.elts[0] if isinstance(index, ast.Tuple) and index.elts else index
    return isinstance(first, ast.Name) and first.id in _STEP_STATES
