"""The texts of the user's rules. Each that was typed in is kept on disk, from launch to launch."""

import re
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

import msgspec

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.core.watchdog import call_watched
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.rules.rule import RuleAlgorithm
from gridstudio.files.safe import read_bytes, write_bytes
from gridstudio.gui.code.copies import editable_copy, nearest_rule
from gridstudio.gui.storage.disk_file import Stamp, data_folder, stamp_of

_MOST_BYTES = 10**6
_RULE_NAME = re.compile(r"^@[\w.]*rule\b.*?^def (\w+)", re.MULTILINE | re.DOTALL)


class _Stored(msgspec.Struct):
    text: str
    applied: str | None
    original: str | None


def _new_place() -> Path:
    return data_folder() / "rules" / f"{uuid.uuid4().hex}.json"


@dataclass(eq=False)
class RuleText:
    """The editable source of one user's rule, with its file and its autosaved copy."""

    text: str
    original: str | None = None  # the name of the built-in rule that it is a copy of
    applied: str | None = None  # the text as it last ran
    algorithm: Algorithm | None = None  # what that gave, in this process
    # The user's own file, if it has one, as that was last read or written.
    file: Path | None = None
    file_text: str = ""
    file_stamp: Stamp = None
    # Where we keep it, and when we last did.
    place: Path = field(default_factory=_new_place)
    kept_stamp: Stamp = None
    unkept: bool = False  # whether it has changed since

    @property
    def name(self) -> str:
        """The name of the rule as it last ran; before that, a guess from the text."""
        if self.algorithm:
            return self.algorithm.name.rpartition(":")[2]
        return ["", *_RULE_NAME.findall(self.text)][-1]

    @property
    def title(self) -> str:
        return self.file.name if self.file else self.name or tr("Untitled")

    @property
    def rival(self) -> Algorithm:
        """The built-in rule to race it against: its original, or else the nearest."""
        return ALGORITHMS.get(self.original or "") or nearest_rule(self.algorithm)

    def gave(self, algorithm: Algorithm) -> bool:
        """Whether an algorithm is this text as it last ran, here or in an earlier launch."""
        if isinstance(algorithm, RuleAlgorithm) and algorithm.is_users_rule:
            same_text = self.applied is not None and algorithm.text == self.applied
            is_namesake = self.algorithm is None or algorithm.name == self.algorithm.name
            return algorithm is self.algorithm or (same_text and is_namesake)
        return algorithm is self.algorithm

    def read_file(self, path: Path) -> None:
        """Take a Python file's text, without running it."""
        self.file_stamp = stamp_of(path)
        if self.file_stamp and self.file_stamp[1] > _MOST_BYTES:
            raise InputError(tr("{name} is too long for a rule: over 1 MB.", name=path.name))
        try:
            self.text = self.file_text = decode_source(read_bytes(path))
        except (SyntaxError, UnicodeDecodeError):
            raise InputError(
                tr("Save {name} as UTF-8, as Python expects.", name=path.name)
            ) from None
        self.file = path

    def write_file(self, path: Path) -> None:
        write_bytes(path, self.text.encode(errors="replace"))
        self.file, self.file_text, self.file_stamp = path, self.text, stamp_of(path)

    def keep(self) -> None:
        """Write it to our own folder. A version that another window has written there stays."""
        if stamp_of(self.place) != self.kept_stamp:
            self.place = _new_place()
        with suppress(OSError):  # writing then fails, and says why
            self.place.parent.mkdir(parents=True, exist_ok=True)
        text = self.text.encode(errors="replace").decode()
        write_bytes(self.place, msgspec.json.encode(_Stored(text, self.applied, self.original)))
        self.kept_stamp, self.unkept = stamp_of(self.place), False

    def load(self, progress: Progress) -> Algorithm:
        """Run the text. Call it on a copy, off the GUI thread."""
        from gridstudio.runs.agents.loading import load_text

        name = self.name if self.algorithm else ""
        return _with_formula(load_text(self.text, self.file, name, progress), progress)


def allow(unrun: Algorithm, progress: Progress) -> Algorithm:
    """Run the text of a rule that was saved with a run. Call it off the GUI thread."""
    from gridstudio.runs.agents.loading import trust

    return _with_formula(trust(unrun, progress), progress)


def _with_formula(algorithm: Algorithm, progress: Progress) -> Algorithm:
    """Derive the formula now. That calls the user's rule, which the GUI thread must never do."""
    call_watched(lambda: algorithm.shown_formula, progress)
    return algorithm


class RuleTexts:
    @cached_property
    def all(self) -> list[RuleText]:
        """Every text, the latest first."""
        found = []
        for place in _new_place().parent.glob("*.json"):
            with suppress(InputError, msgspec.DecodeError):
                stored = msgspec.json.decode(read_bytes(place), type=_Stored)
                given = stored.text, stored.original, stored.applied
                found.append(RuleText(*given, place=place, kept_stamp=stamp_of(place)))
        return sorted(found, key=lambda each: each.kept_stamp or (0, 0), reverse=True)

    def keep(self) -> None:
        """Write every text that has changed. One that cannot be written is tried again later."""
        for text in vars(self).get("all", ()):
            if text.unkept:
                text.keep()

    def add(self, text: RuleText) -> RuleText:
        self.all.insert(0, text)
        return text

    def delete(self, text: RuleText) -> None:
        """Forget a text. Its Python file stays, and so does what another window has kept."""
        if stamp_of(text.place) == text.kept_stamp:
            text.place.unlink(missing_ok=True)
        self.all.remove(text)

    def of(self, algorithm: Algorithm) -> RuleText | None:
        """Return the text in which to edit an algorithm. None if it is no rule that may run."""
        if algorithm.is_unrun:
            return None
        known = [each for each in self.all if each.algorithm is algorithm]
        if known or not isinstance(algorithm, RuleAlgorithm):
            return known[0] if known else None
        if not algorithm.is_users_rule:
            copy = next((each for each in self.all if each.original == algorithm.name), None)
            return copy or self.add(RuleText(editable_copy(algorithm), algorithm.name))
        earlier = next((each for each in self.all if each.gave(algorithm)), None)
        text = earlier if earlier and earlier.file else self._of_file(algorithm) or earlier
        text = text or self.add(RuleText(algorithm.text or "", applied=algorithm.text))
        text.algorithm = algorithm
        return text

    def _of_file(self, algorithm: RuleAlgorithm) -> RuleText | None:
        assert algorithm.rule
        text = RuleText("")
        try:
            text.read_file(Path(algorithm.rule.py_func.__code__.co_filename))
        except InputError:
            return None
        text.applied = algorithm.rule.loaded_from or text.text
        if text.applied != text.text:  # it has been saved since it was loaded
            text.file_stamp = None
        return self.add(text)
