"""The form of a quantity: what is asked, where, and after how much learning."""

import re
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.files.lessons.manuscript import Key
from gridstudio.files.toml_text import Data
from gridstudio.gui.teaching.writing.fields import (
    Chooser,
    Desk,
    Form,
    Line,
    Setting,
    choice_of,
)
from gridstudio.gui.teaching.writing.picking import state_name
from gridstudio.gui.widgets.controls import FoldButton, tool_button
from gridstudio.studies.teaching.lesson import Page
from gridstudio.studies.teaching.quantities import KINDS, POLICIES
from gridstudio.world.cells import Kind
from gridstudio.world.rules import RULES

_TITLES = {
    "value": later("Exact value, V or Q"),
    "learned": later("Learned value, V or Q"),
    "chance": later("Transition probability"),
    "return": later("Return of some actions"),
    "update": later("Result of the next update"),
    "greedy_return": later("Value of the greedy policy"),
    "mean_return": later("Mean return of an episode"),
    "mean_steps": later("Mean length of an episode"),
    "error": later("Error of the learned values"),
    "episodes": later("Episodes or sweeps finished"),
    "nonzero": later("States whose value is not 0"),
    "end_chance": later("Chance of ever ending"),
    "states": later("Number of states"),
    "nonterminal": later("States that are not terminal"),
    "area": later("Cells that are not floor"),
    "largest": later("Largest learned value"),
    "moved": later("States a step moves"),
    "weights": later("Number of weights"),
    "weight": later("One weight"),
    "best_fit": later("Value in the best fit"),
    "td_limit": later("Value in the TD limit"),
    "best_fit_error": later("Error of the best fit"),
    "td_limit_error": later("Error of the TD limit"),
    "weighted_error": later("Error weighted by visits"),
    "loss": later("Loss of DQN"),
}
POLICY_TITLES = {
    "optimal": later("Optimal"),
    "random": later("Random"),
    "painted": later("Painted arrows"),
    "best-exploring": later("Best ε-greedy"),
}
_HOW_FAR = later("How far the learner goes from its beginning, before the number is read.")
_NUMBERS = (
    Parameter("steps", later("After steps"), _HOW_FAR, 0, 0, 10**8, optional=True),
    Parameter("episodes", later("After episodes"), _HOW_FAR, 0, 0, 10**6, optional=True),
    Parameter("sweeps", later("After sweeps"), _HOW_FAR, 0, 0, 10**6, optional=True),
    Parameter("decimals", later("Decimals"), later("How many places count."), 2, 0, 9),
    Parameter("epsilon", later("Exploring ε"), later("How often the policy explores."), 0.0, 0, 1),
    Parameter("runs", later("Mean over runs"), later("So many seeds are averaged."), 1, 1, 10_000),
    Parameter("skip", later("Leave out first"), later("Episodes that do not count."), 0, 0, 10**6),
    Parameter("updates", later("Which update"), later("1 is the next one."), 1, 1, 10_000),
    Parameter("feature", later("Feature"), later("Features are counted from 1."), 1, 1, 10**8),
)
_LABELS = {each.name: each.label for each in _NUMBERS} | {
    "state": later("State"),
    "to": later("Next state"),
    "action": later("Action"),
    "actions": later("Actions"),
    "policy": later("Policy"),
    "learner": later("Learner"),
    "term": later("Only the term"),
}
_RULES = {f"rules.{rule.name}": rule for rule in RULES}
_SELDOM = ("epsilon", "runs", "skip", "updates", "term")


def label_of(name: str) -> str:
    """Return the label, for `tr`, of a quantity's key or of a rule, such as `rules.gamma`."""
    return _RULES[name].label if name in _RULES else _LABELS.get(name, name)


def keys_of(quantity: Data, page: Page) -> list[str]:
    """Return the keys that can change a quantity on this page. A rule's is like `rules.gamma`."""
    kind = KINDS.get(str(quantity.get("quantity")))
    moves = [learner.algorithm.moves for learner in page.learners]
    useless = {"learner": len(moves) == 1, "episodes": not any(moves), "sweeps": all(moves)}
    keys = [key for key in (kind.keys if kind else ()) if key in quantity or not useless.get(key)]
    return keys + [name for name, rule in _RULES.items() if page.world.obeys(rule.name)]


def keys_in(table: Data) -> list[str]:
    """Return the keys that a quantity, or a change to one, has a value for."""
    rules = table["rules"] if isinstance(table.get("rules"), dict) else {}
    return [key for key in table if key != "rules"] + [f"rules.{name}" for name in rules]


def new_quantity(kind: str, page: Page, old: Data) -> Data:
    """Return a quantity that can be worked out, with what still applies of an old one."""
    others = {key for each in KINDS.values() for key in each.keys} - set(KINDS[kind].keys)
    kept = {key: value for key, value in old.items() if key not in others}
    needed = {key: first_value(key, page) for key in KINDS[kind].required}
    moves = any(learner.algorithm.moves for learner in page.learners)
    if "steps" in KINDS[kind].keys and moves and not {"steps", "episodes", "sweeps"} & {*kept}:
        needed |= page.begin or {"steps": 0 if kind == "update" else 1000}
    return {"quantity": kind} | needed | kept | {"quantity": kind}


def first_value(key: str, page: Page, nth: int = 0) -> object:
    """Return a value for a key to begin with. Each `nth` has another, if there are enough."""
    world = page.world
    if key in ("action", "actions"):
        action = world.action_names[nth % len(world.action_names)]
        return action if key == "action" else [action]
    if key in ("state", "to"):
        starts = world.find(Kind.START)
        return state_name(world, int(starts[0]) if len(starts) else 0)
    if key in _RULES:
        value = world.rules.as_dict()[_RULES[key].name]
        return "unset" if value is None else value
    usual = {"learner": nth % len(page.learners) + 1, "policy": POLICIES[nth % 2], "term": ""}
    return usual.get(key, 0 if key in ("epsilon", "skip") else nth + 1)


class _State(Line):
    """A state, which is typed or pointed at. A wedge gives its action too, where one is asked."""

    def __init__(self, desk: Desk, key: Key, takes_action: bool, needs_action: bool) -> None:
        label = tr(_LABELS[str(key[-1])])
        tooltip = tr("A cell as row,column, or the name of a state.")
        super().__init__(desk, key, label, tooltip, tr("the start"))
        self._takes_action, self._needs_action = takes_action, needs_action
        tooltip = tr("Click a state in a pane. For an action too, click its wedge in the Q values.")
        self.point = tool_button("crosshairs-gps", tr("Point"), tooltip, self._point)
        self.point.setText(tr("Point"))
        self.point.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.point.setCheckable(True)
        if layout := self.row.layout():
            layout.addWidget(self.point)
        desk.picker.changed.connect(self._show_pointing)

    def spelled(self) -> str:
        return "0" if self.draft.get(self.key) == 0 else super().spelled()

    def _show_pointing(self) -> None:
        self.point.setChecked(self.desk.picker.wanted_by == self._picked)

    def _point(self) -> None:
        if self.point.isChecked():
            self.desk.picker.start(self._picked)
        else:
            self.desk.picker.stop()

    def _picked(self, state: str, action: str | None) -> None:
        changes = {self.key: state, (*self.key[:-1], "action"): action}
        with_action = self._takes_action and (action or not self._needs_action)
        self.draft.set_all(changes if with_action else {self.key: state})
        self.line.setFocus()  # so that Undo and Save are the lesson's


class _Actions(Line):
    """Actions in a row, by the names that the window gives them."""

    def __init__(self, desk: Desk, key: Key, page: Page) -> None:
        names = page.world.action_names
        self._labels = {name: page.world.action_label(at) for at, name in enumerate(names)}
        listed = ", ".join(self._labels.values())
        tooltip = tr("Actions in order, with commas between them: {names}", names=listed)
        super().__init__(desk, key, tr("Actions"), tooltip)

    def spelled(self) -> str:
        return ", ".join(
            self._labels.get(each, each) for each in map(str, self.draft.items(self.key))
        )

    def store(self, typed: str) -> None:
        names = {label: name for name, label in self._labels.items()}
        words = filter(None, (word.strip() for word in re.split("[,，、]", typed)))
        self.draft.set(self.key, [names.get(word, word) for word in words])


def add_key(
    rows: QFormLayout, desk: Desk, at: Key, name: str, page: Page, quantity: Data | None = None
) -> None:
    """Add the field for one key of the `quantity` that is `at` a key, or with None, of a change."""
    key, world = (*at, *name.split(".")), page.world
    kind = KINDS.get(str(quantity.get("quantity"))) if quantity else None
    label, numbers = label_of(name), {each.name: each for each in _NUMBERS}
    if name in ("state", "to"):
        takes = bool(kind and name == "state" and "action" in kind.keys)
        needs = bool(kind and "action" in kind.required)
        rows.addRow(tr(label), _State(desk, key, takes, needs))
    elif name == "actions":
        rows.addRow(tr(label), _Actions(desk, key, page))
    elif name == "term":
        tooltip = tr("One number of the update, such as R. Leave it empty for the result.")
        rows.addRow(tr(label), Line(desk, key, tr(label), tooltip))
    elif name == "action":
        none = {"": later("None: the value V")} if kind and name not in kind.required else {}
        names = {each.lower(): world.action_label(at) for at, each in enumerate(world.action_names)}
        tooltip = later("The action that is asked about.")
        Setting(desk, key, choice_of(label, tooltip, none | names), "").add_to(rows)
    elif name == "policy":
        titles = {each: POLICY_TITLES.get(each, each) for each in POLICIES}
        parameter = choice_of(label, later("The policy whose values are meant."), titles)
        Setting(desk, key, parameter, POLICIES[0] if kind else None).add_to(rows)
    elif name == "learner":
        learners = enumerate(page.learners, 1)
        titles = {str(number): f"{number}. {tr(each.algorithm.title)}" for number, each in learners}
        parameter = choice_of(label, later("Which of the page's learners is meant."), titles)
        Chooser(
            desk, parameter, lambda: desk.draft.get(key), lambda at: desk.draft.set(key, int(at))
        ).add_to(rows)
    elif name in _RULES:
        usual = world.rules.as_dict()[_RULES[name].name]
        rule = _RULES[name] if usual is None else replace(_RULES[name], default=usual)
        Setting(desk, key, rule, usual if kind or usual is None else "").add_to(rows)
    elif name in numbers:
        usual = numbers[name].default if kind and not numbers[name].optional else None
        Setting(desk, key, numbers[name], usual).add_to(rows)


class QuantityForm(Form):
    """`elsewhere` names the keys that something else sets, such as the choices."""

    def __init__(self, desk: Desk, key: Key, page: Page, elsewhere: tuple[str, ...] = ()) -> None:
        super().__init__(desk, key)
        self._page, self._elsewhere = page, elsewhere
        self._more = FoldButton(
            tr("More settings"), tr("Show the settings that are seldom needed.")
        )
        self._more.toggled.connect(self.refresh)
        self.column.addWidget(self._more)

    def shape(self) -> object:
        return self.draft.get((*self.key, "quantity")), self._names()

    def _names(self) -> list[str]:
        quantity = self.draft.table(self.key)
        names = ["decimals", *keys_of(quantity, self._page)]
        seldom = [name for name in names if name in _SELDOM or name in _RULES]
        usual = [name for name in (*names[1:], "decimals") if name not in seldom]
        if not self._more.isChecked():
            seldom = [name for name in seldom if name in keys_in(quantity)]
        return [name for name in usual + seldom if name not in self._elsewhere]

    def build(self, rows: QFormLayout) -> None:
        draft, key = self.draft, self.key
        titles = {name: _TITLES.get(name, name) for name in (*_TITLES, *KINDS)}
        Chooser(
            self.desk,
            choice_of(later("Quantity"), later("The number that the engine works out."), titles),
            lambda: draft.get((*key, "quantity")),
            lambda kind: draft.set(key, new_quantity(kind, self._page, draft.table(key))),
        ).add_to(rows)
        for name in self._names():
            add_key(rows, self.desk, key, name, self._page, draft.table(key))
