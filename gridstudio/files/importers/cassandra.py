"""MDPs in A. Cassandra's text format, as pomdp-solve and other planners read them."""

import re
from collections import deque
from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_outcomes, check_states
from gridstudio.core.numbers import parse_number
from gridstudio.core.progress import Progress
from gridstudio.core.text import did_you_mean, first_few, tr
from gridstudio.files.csv_text import LineError, numbered_lines
from gridstudio.files.importers.file_format import FileFormat, OpenedFile
from gridstudio.files.importers.numbered_mdp import discounted, table_world
from gridstudio.files.importers.wildcard_table import ANY, WildcardTable
from gridstudio.files.worlds.table_section import Names
from gridstudio.world.table import TableWorld
from gridstudio.world.table_goals import resting_states

_PREAMBLE = re.compile(
    r"^[ \t]*+(discount|values|states|actions|observations)[ \t]*+:", re.IGNORECASE | re.MULTILINE
)
_KEYWORDS = ("discount", "values", "states", "actions", "start", "T", "R")


class _Words:
    """The words and colons of a text, without its comments."""

    def __init__(self, text: str, progress: Progress) -> None:
        self._lines = numbered_lines(text, progress)
        self._ahead: deque[tuple[int, str]] = deque()
        self.line = 1

    def peek(self, offset: int = 0) -> str:
        while len(self._ahead) <= offset:
            if (following := next(self._lines, None)) is None:
                return ""
            line, content = following
            words = content.partition("#")[0].replace(":", " : ").split()
            self._ahead.extend((line, word) for word in words)
        return self._ahead[offset][1]

    def take(self) -> str:
        if not self.peek():
            raise InputError(tr("The file ends in the middle of an entry."))
        self.line, word = self._ahead.popleft()
        return word

    def take_colon(self) -> bool:
        return self.peek() == ":" and bool(self.take())

    def until_keyword(self) -> Iterator[str]:
        while (word := self.peek()) and self.peek(1) != ":":
            if word.lower() == "start" and self.peek(1) in ("include", "exclude"):
                return
            yield self.take()


class _Reader:
    def __init__(self, words: _Words) -> None:
        self._words = words
        self.names: dict[str, dict[str, int]] = {}  # of the states, and of the actions
        self.discount: tuple[list[float], int] = [], 0
        self.is_cost = False
        self.start: Floats | None = None
        self.transitions, self.rewards = WildcardTable(), WildcardTable()

    @property
    def states(self) -> int:
        return len(self._declared("states"))

    def statement(self) -> None:
        words = self._words
        typed = words.take()
        keyword, line = typed.lower(), words.line
        if keyword == "start" and words.peek() in ("include", "exclude"):
            keyword = words.take()
        if keyword in ("observations", "o"):
            raise _pomdp_error()
        if not words.take_colon():
            keyword = ""
        if keyword in ("t", "r"):
            self._entries(keyword == "t")
        elif keyword in ("states", "actions"):
            self._declare(keyword, list(words.until_keyword()))
        elif keyword in ("start", "include", "exclude"):
            self.start = self._start(keyword, list(words.until_keyword()))
        elif keyword == "discount":
            self.discount = [parse_number(word) for word in words.until_keyword()], line
        elif keyword == "values":
            if (kind := words.take().lower()) not in ("reward", "rewards", "cost", "costs"):
                raise InputError(tr("'values' must be reward or cost."))
            self.is_cost = kind.startswith("cost")
        else:
            problem = tr("'{word}' is no keyword of this format.", word=typed[:40])
            raise InputError(f"{problem} {did_you_mean(typed, _KEYWORDS)}")

    def _declare(self, kind: str, names: list[str]) -> None:
        if kind in self.names:
            raise InputError(tr("'{word}' is given twice.", word=kind))
        if len(names) == 1 and names[0].isdecimal():
            check_states(count := int(names[0][:18]))
            names = list(map(str, range(count)))
        check_states(len(names))
        self.names[kind] = Names(names).numbers
        if len(self.names) == 2:
            check_outcomes(self.states * len(self.names["actions"]))

    def _declared(self, kind: str) -> dict[str, int]:
        if not self.names.get(kind):
            raise InputError(tr("'{word}:' must come first, with a count or names.", word=kind))
        return self.names[kind]

    def _id(self, kind: str, word: str) -> int:
        """Return the number of a state or action, which is given by name or number; or `ANY`."""
        known = self._declared(kind)
        if word in known or word == "*":
            return known.get(word, ANY)
        if word.isdecimal() and len(word) < 19 and int(word) < len(known):
            return int(word)
        problem = tr("'{name}' is not one of the listed names.", name=word[:40])
        raise InputError(f"{problem} {did_you_mean(word, list(known)[:20])}")

    def _start(self, form: str, words: list[str]) -> Floats:
        count = self.states
        if words in (["uniform"], ["*"]):
            return np.ones(count)
        named = all(word in self.names["states"] and not word.isdecimal() for word in words)
        if form == "start" and len(words) == count and not named and words != ["0"]:
            weights = np.array([parse_number(word) for word in words])
            if not ((weights >= 0).all() and abs(weights.sum() - 1) < 0.02):
                raise InputError(tr("The start's probabilities must be 0 or more and sum to 1."))
            return weights
        listed = np.isin(np.arange(count), [self._id("states", word) for word in words])
        if not (chosen := ~listed if form == "exclude" else listed).any():
            raise InputError(tr("At least one start needs a weight above 0."))
        return chosen.astype(float)

    def _entries(self, is_transition: bool) -> None:
        """Read "action : state : next number" after T or R, or the forms for a row and a matrix."""
        words, table = self._words, self.transitions if is_transition else self.rewards
        ids = [self._id("actions", words.take())]
        while len(ids) < 3 and words.take_colon():
            ids.append(self._id("states", words.take()))
        # A POMDP's rewards also name an observation.
        if len(ids) == 3 and words.take_colon() and words.take() != "*":
            raise _pomdp_error()
        count, (action, state, onward) = self.states, (*ids, ANY, ANY)[:3]
        form = words.peek().lower() if is_transition and len(ids) < 3 else ""
        if form in ("uniform", "identity", "reset"):
            words.take()
            table.set(action, state, ANY, 1 / count if form == "uniform" else 0)
            if form == "identity":
                states = np.arange(count) if state == ANY else np.array([state])
                table.set_many(action, states, states, 1.0)
            elif form == "reset":
                start = np.ones(count) if self.start is None else self.start
                table.set_many(action, state, np.arange(count), start / start.sum())
            return
        numbers = [parse_number(word) for word in words.until_keyword()]
        if len(numbers) == 1 and (len(ids) == 3 or not is_transition):
            table.set(action, state, onward, numbers[0])
        elif len(numbers) == (needed := count ** (3 - len(ids))):
            table.set(action, state, ANY, 0)
            rows, cols = np.divmod(np.arange(needed), count)
            table.set_many(action, rows if len(ids) == 1 else state, cols, np.array(numbers))
        else:
            raise InputError(
                tr(
                    "This entry needs {needed:,} numbers, but has {count:,}.",
                    needed=needed,
                    count=len(numbers),
                )
            )


def _pomdp_error() -> InputError:
    return InputError(
        tr(
            "This is a POMDP: it has observations, and its agent does not see its state. Only MDPs "
            "are read. For the MDP beneath it, delete the 'observations:' and 'O:' entries."
        )
    )


def read_cassandra(text: str, notes: list[str], progress: Progress) -> TableWorld:
    words = _Words(text, progress)
    reader = _Reader(words)
    while words.peek():
        try:
            reader.statement()
        except InputError as error:
            error.args = LineError(words.line, str(error)).args
            raise
    states, actions = (tuple(reader.names.get(kind, ())) for kind in ("states", "actions"))
    shape = len(actions), len(states), len(states)
    action, state, onward, probability = reader.transitions.nonzero(shape)
    progress(None)
    reward = reader.rewards.at(action, state, onward, shape)
    if reader.is_cost:
        reward = 0 - reward
        notes.append(tr("Its costs were read as negative rewards."))
    world = table_world(states, actions, state, action, onward, probability, reward)
    _end_where_nothing_happens(world, notes)
    if reader.start is None:
        notes.append(tr("The file names no start, so an episode may begin in any state."))
    else:
        world = world.starting_in(dict(enumerate(reader.start.tolist())))
    return discounted(world, *reader.discount, notes)


def _end_where_nothing_happens(world: TableWorld, notes: list[str]) -> None:
    """Make terminal the states that only stay and pay 0, which is how this format spells an end."""
    resting = resting_states(world.transitions, len(world.state_names))
    if resting.any() and not resting.all():
        world.transitions = world.transitions[~resting[world.transitions["state"]]]
        names = first_few(world.state_names[state] for state in np.flatnonzero(resting))
        notes.append(
            tr("States that lead nowhere else and pay 0 end the episode: {names}.", names=names)
        )


def _recognises(file: OpenedFile) -> bool:
    found = {word.lower() for word in _PREAMBLE.findall(file.text[:100_000].replace("\r", "\n"))}
    return len(found) > 1 or bool(found and file.suffix in (".mdp", ".pomdp"))


FILE_FORMAT = FileFormat(
    suffixes=(".mdp",),
    recognises=_recognises,
    read=lambda file: read_cassandra(file.text, file.notes, file.progress),
)
