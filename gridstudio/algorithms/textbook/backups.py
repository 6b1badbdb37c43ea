"""An algorithm's backup diagram: the futures that one update looks at, read off its formula."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from gridstudio.algorithms.planning.mcts import Search
from gridstudio.algorithms.planning.policy_iteration import PolicyIteration
from gridstudio.algorithms.planning.shortest_path import ShortestPath
from gridstudio.algorithms.textbook.pseudocode import brief_formula
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.parts.backup import Backup
from gridstudio.engine.parts.batch import Batch
from gridstudio.engine.parts.episode import LookingBack
from gridstudio.engine.parts.model import Model
from gridstudio.engine.parts.n_step import NSteps
from gridstudio.engine.parts.replay_buffer import ReplayBuffer
from gridstudio.engine.parts.traces import Traces

_FAN = 3  # branches that stand for all of them
_NEXT_VALUE = re.compile(r"(max |min |Σ π\(a\|S′\) )?[^\s(\[]+\(S[′ₙ](,[^()]+)?\)")


class Shape(Enum):
    STATE = auto()
    ACTION = auto()
    END = auto()


class Node(NamedTuple):
    shape: Shape
    label: str = ""
    children: tuple["Node", ...] = ()
    edge: str = ""  # the label of the line from its parent
    skips: bool = False  # whether that line stands for any number of steps
    over: str = ""  # how its children are combined: "max" and "min" have an arc


class Diagram(NamedTuple):
    trees: tuple[tuple[Node, str], ...]  # side by side, each with the words below it
    caption: str


def backup_diagram(algorithm: Algorithm, parameters: Mapping[str, Value]) -> Diagram | None:
    """Return the diagram, or None if the formula does not tell what an update looks at."""
    diagram = _diagram(algorithm, parameters)
    if diagram is None or algorithm.representation(parameters).is_table:
        return diagram
    shared = tr("Other states share the weights, and move too.")
    return diagram._replace(caption=f"{diagram.caption} {shared}")


def _diagram(algorithm: Algorithm, parameters: Mapping[str, Value]) -> Diagram | None:
    state = algorithm.state
    if issubclass(state, Search):
        caption = tr("The tree grows by a node with each simulation. A rollout judges the leaf.")
        return Diagram(((_search_tree(), ""),), caption)
    if issubclass(state, ShortestPath):
        tree = _expected("min", 1)
        return Diagram(((tree, ""),), tr("The cheapest step toward a settled state."))
    if issubclass(state, Backup):
        trees = ((_expected("π" if algorithm.takes_policy else "max", 2), ""),)
        if issubclass(state, PolicyIteration):
            both = (_expected("π", 2, 2), tr("evaluate")), (_expected("max", 2, 2), tr("improve"))
            return Diagram(both, tr("Every action and every outcome, one step ahead."))
        return Diagram(trees, tr("Every action and every outcome, one step ahead."))
    if algorithm.family is Family.BANDIT:
        tree = Node(Shape.ACTION, "A", (Node(Shape.END, edge="R"),))
        return Diagram(((tree, ""),), tr("One sampled reward, and nothing after it."))
    if algorithm.is_agent:
        return None
    by_action = state.by_action
    if issubclass(state, LookingBack) and not issubclass(state, NSteps):
        tree = _path(by_action, 2, Node(Shape.END), skips=True)
        return Diagram(((tree, ""),), tr("One sampled episode, to its end."))
    last = _last_state(algorithm, parameters)
    return _bootstrapped(algorithm, parameters, last) if last else None


def _bootstrapped(algorithm: Algorithm, parameters: Mapping[str, Value], last: Node) -> Diagram:
    state, by_action = algorithm.state, algorithm.state.by_action
    if issubclass(state, Traces):
        weights = ("1 − λ", "(1 − λ) λ", "(1 − λ) λ²")
        plain = last._replace(label="", children=tuple(c._replace(label="") for c in last.children))
        trees = [(_path(by_action, n, plain, named=False), w) for n, w in enumerate(weights, 1)]
        trees.append((_path(by_action, 4, Node(Shape.END), skips=True, named=False), "…"))
        return Diagram(tuple(trees), tr("Traces blend backups of every length."))
    if issubclass(state, NSteps):
        n = int(parameters["n"] or 1)
        tree = _path(by_action, min(n, 2 if n > 3 else 3), last, skips=n > 3)
        return Diagram(((tree, ""),), tr("Sampled steps, n = {n}, and then an estimate.", n=n))
    caption = tr("One sampled step, and then an estimate.")
    if issubclass(state, Model):
        caption = tr("One step, real or from the model, and then an estimate.")
    if issubclass(state, ReplayBuffer) and parameters["replay"]:
        caption = tr("Each step of a batch from the replay buffer, and then an estimate.")
    if issubclass(state, Batch):
        caption = tr("Each of the batch's steps from S, and then an estimate.")
    return Diagram(((_path(by_action, 1, last), ""),), caption)


def _last_state(algorithm: Algorithm, parameters: Mapping[str, Value]) -> Node | None:
    """Return the state whose estimate ends the backup, with the actions that are read there."""
    ways = set()
    for found in _NEXT_VALUE.finditer(brief_formula(algorithm)):
        operator, action = (found[1] or "").strip(), (found[2] or "")[1:]
        ways.add("max" if action == "A*" else "π" if operator[:1] == "Σ" else operator or action)
    if not ways:
        return None
    if ways == {"π"} and parameters.get("target") == "greedy":
        ways = {"max"}
    far = "Sₙ" in algorithm.shown_formula
    name, way = "Sₙ" if far else "S′", ways.pop() if len(ways) == 1 else "several"
    if not way:
        return Node(Shape.STATE, name)
    if way in ("A′", "Aₙ"):
        return Node(Shape.STATE, name, (Node(Shape.ACTION, way),))
    over = way if way in ("max", "min", "π") else ""
    return Node(Shape.STATE, name, (Node(Shape.ACTION),) * _FAN, over=over)


def _path(by_action: bool, steps: int, last: Node, skips: bool = False, named: bool = True) -> Node:
    """Return a chain of sampled steps down to `last`. With `skips`, more come before the last."""
    node = last
    for step in range(steps, 0, -1):
        number = "" if steps == 1 else "ₙ" if skips and step == steps else "₁₂₃"[step - 1]
        reward = f"R{number}" if named and node.shape is not Shape.END else ""
        action = Node(
            Shape.ACTION, "", (node._replace(edge=reward),), skips=skips and step == steps
        )
        node = Node(Shape.STATE, "", (action,))
    if by_action:
        return node.children[0]._replace(label="S, A" if named else "")
    return node._replace(label="S" if named else "")


def _expected(over: str, outcomes: int, actions: int = _FAN) -> Node:
    """Return a state with all its actions and outcomes. The last branch has the labels."""
    leaves = (Node(Shape.STATE),) * outcomes
    named = Node(Shape.ACTION, "a", (*leaves[1:], Node(Shape.STATE, "s′", edge="r")))
    others = (Node(Shape.ACTION, "", leaves),) * (actions - 1)
    return Node(Shape.STATE, "s", (*others, named), over=over)


def _search_tree() -> Node:
    def tried(*actions: Node) -> Node:
        return Node(Shape.ACTION, "", (Node(Shape.STATE, "", actions),))

    rollout = Node(Shape.STATE, "G", edge=tr("rollout"), skips=True)
    leaf = Node(Shape.ACTION, "", (Node(Shape.STATE, "", (rollout,)),))
    return Node(Shape.STATE, "S", (tried(), tried(tried(), leaf), Node(Shape.ACTION)))
