"""An update turned into an exercise: the rule and the givens, with the result held back."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.explaining.lines import Line, Term
from gridstudio.engine.explaining.numbers import SUBSCRIPTS
from gridstudio.engine.journal import overwritten
from gridstudio.runs.debug.explanation import explain, numbers, symbols
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.answers import agrees, in_full, rounded, written
from gridstudio.studies.teaching.arithmetic import work_out
from gridstudio.world.edits import World

_FARTHEST = 30_000  # ticks to look through for the next update that is worth asking about
_MOST_TERMS = 120
_MOST_DECIMALS = 4
_LEAST_CHANGE = 10.0 ** (1 - _MOST_DECIMALS)
_DIGITS = 12


class Givens(NamedTuple):
    label: str  # may be empty
    items: tuple[str, ...]  # such as "α = 0.5"

    def as_text(self) -> str:
        """Return one line of text that can wrap only between items."""
        items = ",\u2002 ".join(item.replace(" ", "\u00a0") for item in self.items)
        items = re.sub("[\u2e80-\u9fff]", "\u2060\\g<0>\u2060", items)
        return f"{self.label}:\u2002 {items}" if self.label else items


@dataclass(frozen=True)
class Puzzle:
    """One update to work out by hand, and its answer. All text is translated, and plain."""

    tick: int
    story: str
    rules: tuple[str, ...]
    givens: tuple[Givens, ...]
    asked: str
    decimals: int
    working: tuple[str, ...]  # a line for each equation, with the numbers put in
    key: Fraction  # from the givens as they are printed
    value: float  # the engine's, from the givens before rounding
    builds_on_learning: bool  # whether any entry that it reads is other than 0

    @property
    def key_text(self) -> str:
        return in_full(self.key, self.decimals)

    def accepts(self, answer: float) -> bool:
        return any(agrees(answer, truth, self.decimals) for truth in (float(self.key), self.value))


def coming_updates(run: Run, progress: Progress = no_progress) -> Iterator[list[Line]]:
    """Advance `run` a tick at a time, for a while, and yield the lines of each update."""
    if run.algorithm.is_agent:
        raise InputError(tr("Exercises need a built-in algorithm or a rule, not a class."))
    for _ in range(_FARTHEST):
        if run.finished:
            return
        progress(None)
        run.advance(ticks=1)
        if (update := run.driver.last_update()) and update.lines:
            yield update.lines


def next_puzzle(run: Run, progress: Progress = no_progress) -> Puzzle:
    """Return the next update that changes something, or else the very next. `run` stays put."""
    ahead, dull = run.again(progress), None
    ahead.restore(run.checkpoint(), progress)
    for lines in coming_updates(ahead, progress):
        if puzzle := telling_puzzle(ahead, lines):
            return puzzle
        dull = dull or _pose(ahead, _exercise_lines(ahead, lines))
    if dull is None:
        raise InputError(tr("No update is coming that can be worked by hand. Press Reset."))
    return dull


def telling_puzzle(run: Run, lines: list[Line]) -> Puzzle | None:
    """Return the update just made as a puzzle, unless 0 or the old entry would answer it."""
    lines = _exercise_lines(run, lines)
    return _pose(run, lines) if lines and _change(lines[-1]) >= _LEAST_CHANGE else None


def _exercise_lines(run: Run, lines: list[Line]) -> list[Line]:
    """Return the line to ask about, after those that it draws on; none if that is too much."""
    values = [term.value for line in lines for term in (line.result, *_terms(line))]
    if len(values) > _MOST_TERMS or not all(abs(value) < 1e7 for value in values):
        return []
    if not run.algorithm.is_users_rule:
        return _needed(lines)
    # A user's rule may end by copying a number, or by updating a table other than its values.
    worked = [_needed(lines[: end + 1]) for end, line in enumerate(lines) if line.stored]
    worked = [each for each in worked if any(len(line.expression) > 1 for line in each)]
    main = [each for each in worked if each[-1].result.symbol.startswith(("Q(", "V("))]
    return _named_apart((main or worked)[-1], run.world) if worked else []


def _named_apart(lines: list[Line], world: World) -> list[Line]:
    """Return `lines` with symbols that can be followed on paper, each standing for one number.

    Explanations show a number that has no name as "…", and may show two under one symbol.
    """
    new_symbols: dict[Term, str] = {}
    in_force: dict[str, float] = {}
    for line in lines:
        for term in _terms(line):
            name = _name(term, world)
            clashes = in_force.setdefault(name, term.value) != term.value
            if (clashes or "…" in name) and term not in new_symbols:
                label = str(len(new_symbols) + 1).translate(SUBSCRIPTS)
                new_symbols[term] = f"x{label}" if name == "…" else f"{name}{label}"
        in_force[_name(line.result, world)] = line.result.value

    def renamed(term: Term) -> Term:
        return term._replace(symbol=new_symbols.get(term) or _name(term, world))

    return [
        line._replace(
            result=renamed(line.result),
            expression=[
                renamed(each) if isinstance(each, Term) else each for each in line.expression
            ],
        )
        for line in lines
    ]


def _pose(run: Run, lines: list[Line]) -> Puzzle | None:
    """Return a puzzle that asks for the last of `lines`, or None if paper cannot give it."""
    if not lines:
        return None
    world, last = run.world, lines[-1]
    decimals = min(max(1 - math.floor(math.log10(_change(last) or 1)), 2), _MOST_DECIMALS)
    found: dict[Term, Fraction] = {}
    given: list[Term] = []
    working = []
    for line in lines:
        terms = _terms(line)
        given += [term for term in terms if term not in found]
        known = {term: found.get(term, _printed(term, decimals)) for term in terms}
        try:
            found[line.result] = result = work_out(
                known[token] if isinstance(token, Term) else token for token in line.expression
            )
        except ZeroDivisionError:  # a tiny divisor is printed as 0
            return None
        on_paper = Line(
            line.result._replace(value=float(result)),
            [
                token._replace(value=float(known[token])) if isinstance(token, Term) else token
                for token in line.expression
            ],
        )
        working.append(f"{_name(line.result, world)} ← {numbers(on_paper, _DIGITS)}")
    # Only our own planners have sums over the model, to be folded and tabulated.
    is_ours = not run.algorithm.is_users_rule
    return Puzzle(
        tick=run.ticks,
        story=" ".join([*explain(run).story, _remark(run, last)]).strip(),
        rules=tuple(dict.fromkeys(map(_folded, lines)) if is_ours else map(symbols, lines)),
        givens=_givens(run, lines if is_ours else [], given, decimals),
        asked=last.result.symbol,
        decimals=decimals,
        working=tuple(working),
        key=found[last.result],
        value=last.result.value,
        builds_on_learning=any(term.value and term.symbol[0] in "QVMθm" for term in given),
    )


def _remark(run: Run, line: Line) -> str:
    """Return a line's remark, without the new estimate, which may be the very answer."""
    if isinstance(run.learner, Approximating):
        return line.remark.removesuffix(run.learner.outcome_of_update())
    return line.remark


def _terms(line: Line) -> list[Term]:
    return [token for token in line.expression if isinstance(token, Term)]


def _change(line: Line) -> float:
    """Return how far the result is from the nearer of 0 and the old entry."""
    first, new = _terms(line)[0], line.result
    old = first.value if first.symbol == new.symbol else 0
    return min(abs(new.value - old), abs(new.value))


def _needed(lines: list[Line]) -> list[Line]:
    """Return the last line, after those that it draws on."""
    kept = [lines[-1]]
    for line in reversed(lines[:-1]):
        if any(line.result in later.expression for later in kept):
            kept.insert(0, line)
    return kept


def _places(value: float, decimals: int) -> int:
    """Return a given's decimals: one more than the answer's, or three figures of a small rate."""
    return min(max(decimals + 1, 2 - math.floor(math.log10(abs(value) or 1))), decimals + 4)


def _printed(term: Term, decimals: int) -> Fraction:
    """Return a term's number as the student reads it, in the rule or among the givens."""
    if _is_literal(term):
        return Fraction(term.symbol.replace("−", "-"))
    return rounded(float(term.value), _places(term.value, decimals))


def _item(name: str, value: float, decimals: int) -> str:
    return f"{name} = {written(float(value), _places(value, decimals))}"


def _name(term: Term, world: World) -> str:
    """Return a term's symbol, with its action spelt out where that is only called a."""
    if term.action is None:
        return term.symbol
    action = world.action_label(term.action)
    return term.symbol.replace(",a)", f",{action})").replace("(a|", f"({action}|")


def _folded(line: Line) -> str:
    """Return a line in symbols, with a planner's long sum as Σ and one term."""
    tokens, first = line.expression, _terms(line)[0]
    if tokens[0] == "max(":
        return symbols(Line(line.result, ["max", first])).replace("max Q(S,a) ← ", "")
    if first.symbol == "p":
        tokens = ["Σ", *tokens[: tokens.index("]") + 1]]
    elif first.symbol == "π(a|S)":
        tokens = ["Σ", *tokens[:3]]
    return symbols(Line(line.result, tokens))


def _givens(run: Run, lines: list[Line], given: list[Term], decimals: int) -> tuple[Givens, ...]:
    """Return the `given` terms, with a row for each outcome that `lines` sum over."""
    world, rows, in_rows = run.world, [], set[Term]()
    for line in lines:
        terms = _terms(line)
        if terms[0].symbol != "p" or line.result.action is None:
            continue
        for probability, reward, _, after in zip(*[iter(terms)] * 4, strict=True):
            assert after.state is not None
            label = f"{world.action_label(line.result.action)} → {world.state_label(after.state)}"
            outcome = probability, reward, after
            rows.append(
                Givens(label, tuple(_item(term.symbol, term.value, decimals) for term in outcome))
            )
            in_rows.update(outcome)
    loose = []
    for term in dict.fromkeys(given):
        if row := _next_actions(run, term, decimals):
            if row not in rows:
                rows.append(row)
            if term.action is not None:
                loose.append(f"A′ = {world.action_label(term.action)}")
        elif term not in in_rows and not _is_literal(term):
            loose.append(_item(_name(term, world), term.value, decimals))
    return Givens("", tuple(dict.fromkeys(loose))), *rows


def _is_literal(term: Term) -> bool:
    return term.symbol == number(term.value)


def _next_actions(run: Run, term: Term, decimals: int) -> Givens | None:
    """Return all of Q(S′,·) in place of `term`, so that the student must choose the entry."""
    if term.symbol not in ("max Q(S′,a)", "Q(S′,A′)") or term.state is None:
        return None
    if not run.learner.by_action:
        return None
    learner, actions = run.learner, run.mdp.actions
    # The weights have moved since, but the rule's own table still has what it read.
    read = learner.cached_estimates if isinstance(learner, Approximating) else learner.estimates
    row = read[term.state].copy()
    for (table, position), old in overwritten(run.learner).items():
        if table == "q" and position // actions == term.state:
            row[position % actions] = old
    if term.value != (row.max() if term.action is None else row[term.action]):
        return None
    items = (
        _item(f"Q(S′,{run.world.action_label(action)})", row[action], decimals)
        for action in np.flatnonzero(run.mdp.allowed[term.state]).tolist()
    )
    return Givens(f"S′ = {run.world.state_label(term.state)}", tuple(items))
