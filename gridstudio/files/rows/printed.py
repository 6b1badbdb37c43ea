"""Lists and dicts as JSON has them, or as Python, numpy and torch print them. Nothing is run."""

import json
import re
from collections.abc import Iterator
from typing import TypeAlias

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_FILE_BYTES, MAX_PRINTED_PARTS
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError
from gridstudio.files.rows.printed_lines import ROW_OF_NUMBERS, lines_as_literal


class Flat(str):
    """A list of bare words or numbers, kept as one text with commas to save time and memory."""

    def cells(self) -> list[str]:
        return self.split(",") if self else []


# A number stays text, so that its digits can be counted.
Nested: TypeAlias = "str | Flat | list[Nested] | dict[str, Nested]"

_STRING = r"""b?(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
_GAP = r"(?:[\s,;]++|(?:\#|//)[^\n]*+)*+"
_TOKEN = re.compile(
    rf"""{_GAP}(?:
    (?P<string>{_STRING})
    |(?P<flat>[\[(][^\[\](){{}}"'\#:<=/]*+[\])])
    |(?P<call>[A-Za-z_][\w.]*+\()
    |(?P<keyword>\w++\s*+=)
    |(?P<object><(?:[^<>\n]++|<[^<>\n]*+>|(?<=-)>)*+>(?:\ \w++>)?)
    |(?P<word>[^\s,;\[\](){{}}"':\#]++)
    |(?P<mark>.|\Z))""",
    re.VERBOSE | re.DOTALL,
)
# Most of a large file is runs of these, as JSON has them, and they are read many at a time.
_WORD = r"-?\d++(?:\.\d++)?+(?:[eE][-+]?\d++)?+|true|false|null"
_PLAIN = rf""""[^"\\\n]*+"|:|\[(?:{_WORD})(?:, ?(?:{_WORD}))*+\]|(?:{_WORD})(?=,)"""
_PLAIN_TOKEN, _PLAIN_RUN = re.compile(_PLAIN), re.compile(rf"(?:[\s,]*+(?:{_PLAIN})){{4,1024}}+")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_CALL = r"(?:(?:np|numpy|torch|collections)\.)?(?:array|matrix|tensor|Array|\w*[dD]ict|Counter)\("
_BEGIN = rf"""(?:{_CALL}|[\[{{]|\((?=\s*+(?:[\[("']|[-+\w.()]++,)))"""
# At the start of a line, or after a name, as in "V = [...]" and "Q table: [...]".
_OPENING = re.compile(
    rf"""^(?![ \t]*+(?:\#|//))
    (?:[ \t]*+|(?:[^\n=:"]{{1,200}}+[=:]){{1,3}}?[ \t]*+|[\w ]{{1,80}}\ )(?={_BEGIN})""",
    re.VERBOSE | re.MULTILINE,
)
_ANOTHER = re.compile(rf"{_GAP}(?={_BEGIN})")
_LONGEST_OPENING = 10_000
# A remark, or words that are no row of CSV.
_TITLE = re.compile(
    r"\A\s*+(?:\Z|\# |//|```)|[:=]|\A(?!.*\S[,;\t][^\s,;]).*(?:[A-Za-z][a-z]{2}|[\u4e00-\u9fff])"
)
_BRACKETED_LINE = re.compile(rf"\s*+{_BEGIN}.*")
_REMARK = re.compile(r"\s*+(?:(?:\#|//) ++\w|```|[A-Za-z][a-z]{2}[^,;\t]*+$|[\u4e00-\u9fff]{2})")
_SCALAR = re.compile(
    r"\b(?:(?:np|numpy)\.(?:u?int|float|bool|str)\w*+|tensor)\(([^()\[\],]*+)(?:,[^()]*+)?\)"
    r"|\b(?:np|numpy)\.(True|False)_"
)
_FENCED = re.compile(r"\s*+```\w*+[ \t]*+(?=[\r\n])")
_PANDAS_FOOTER = re.compile(
    r"^(?:\[\d+ rows x \d+ columns\]|(?:Name: .*, )?(?:Length: \d+, )?dtype: \w+)\s*\Z",
    re.MULTILINE,
)
_SHORTENED = re.compile(r"(?<![^\s,])\.\.\.(?![^\s,])")
_DEEPEST = 20


def as_plain_text(text: str) -> str:
    """Return a text with "0.5" for `np.float64(0.5)`, and no Markdown fence or pandas footer."""
    if fence := _FENCED.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if "np." in text or "numpy." in text or "tensor(" in text:
        text = _SCALAR.sub(r"\1\2", text)
    if footer := _PANDAS_FOOTER.search(text, max(len(text) - 300, 0)):
        text = text[: footer.start()]
        _refuse_shortened(text)
    return text


def _refuse_shortened(text: str) -> None:
    if "..." in text and _SHORTENED.search(text):
        raise InputError(
            tr(
                "The table was printed with '...' in place of some of its entries. Save it whole, "
                "with numpy.savetxt, numpy.save or DataFrame.to_csv."
            )
        )


def read_printed(text: str, progress: Progress = no_progress) -> "Nested | None":
    """Return the list or dict in a text, or None if the text is something else, such as CSV.

    Words may stand before it and after it. Several in a row, as a loop prints them, give a list.
    """
    if "\r" in text[:_LONGEST_OPENING] and "\n" not in text[:_LONGEST_OPENING]:
        text = text.replace("\r", "\n")
    if entries := lines_as_literal(text, _check_size):
        return _Parser(entries, progress).value()
    for opening in _OPENING.finditer(text, 0, _LONGEST_OPENING):
        before = text[: opening.start()]
        if ROW_OF_NUMBERS.search(before) or not all(map(_TITLE.search, before.splitlines())):
            return None
        # Brackets that are only part of a title, or of a cell, close on their own line.
        line_end = text.find("\n", opening.end(), opening.end() + _LONGEST_OPENING)
        line = text[opening.end() : line_end] if line_end >= 0 else ""
        balanced = sum(map(line.count, "([{")) <= sum(map(line.count, ")]}"))
        if line and balanced and _rows_follow(text, line_end):
            continue
        parser = _Parser(text, progress, opening.end())
        values = [parser.value()]
        while _ANOTHER.match(text, parser.position):
            values.append(parser.value())
        rest = re.sub(r"(?:#|//).*", "", text[parser.position :][:_LONGEST_OPENING])
        if not (ROW_OF_NUMBERS.search(rest) or re.search(r"[\[\]{}]|\A *[*+]", rest)):
            return values[0] if len(values) == 1 else values
        if line and balanced and "\n" in rest.strip():
            return None
        raise parser.error(tr("There must be one list of rows or one dict, with nothing after it."))
    return None


def _rows_follow(text: str, position: int) -> bool:
    """Whether the next lines hold the data: they are no mere remark, nor more of the same."""
    after = text[position : position + _LONGEST_OPENING]
    if _ANOTHER.match(after) and _BRACKETED_LINE.fullmatch(after.strip().partition("\n")[0]):
        return not _BRACKETED_LINE.fullmatch(text[text.rfind("\n", 0, position) + 1 : position])
    return any(not _REMARK.match(line) for line in after.splitlines() if line.strip())


def _check_size(text: str) -> None:
    if len(text) > MAX_FILE_BYTES or sum(map(text.count, "[({:'\"")) > MAX_PRINTED_PARTS:
        raise LimitError(
            tr(
                "JSON or printed text may have {size} MB, and {limit:,} brackets, quotes and "
                "colons. Save a larger table as CSV or with numpy.save.",
                size=MAX_FILE_BYTES >> 20,
                limit=MAX_PRINTED_PARTS,
            )
        )


def key_text(key: Nested) -> str:
    """Return a dict's key as one cell: a tuple as "(0, 1)"."""
    if isinstance(key, Flat):
        return f"({key.replace(',', ', ')})"
    return key if isinstance(key, str) else f"({', '.join(map(key_text, key))})"


class _Parser:
    def __init__(self, text: str, progress: Progress, position: int = 0) -> None:
        _check_size(text)
        self._text, self._progress, self.position, self._count = text, progress, position, 0

    def error(self, problem: str) -> LineError:
        return LineError(self._text.count("\n", 0, self.position) + 1, problem)

    def value(self) -> Nested:
        return self._value(*self._token(), depth=0)

    def _token(self) -> tuple[str, str]:
        found = _TOKEN.match(self._text, self.position)
        assert found
        self.position, self._count = found.end(), self._count + 1
        if self._count % 1024 == 0:
            self._progress(self.position / len(self._text))
        kind = str(found.lastgroup)
        return kind, found[kind]

    def _value(self, kind: str, token: str, depth: int) -> Nested:
        if kind == "string":
            return self._unquoted(token.removeprefix("b"))
        if kind in ("flat", "word"):
            if token[0] == "*" or token == "for":
                raise self.error(tr("Code is not run: write out one list of rows, or one dict."))
            _refuse_shortened(token[1:-1] if kind == "flat" else token)
            return token if kind == "word" else _flat(token[1:-1])
        if kind == "object":
            # An enum's member is printed as <Action.UP: 0>.
            member = re.fullmatch(r"<\w+\.(\w+): .*>", token)
            return member[1] if member else token
        if kind == "call" and depth < _DEEPEST:
            return self._call(token, depth + 1)
        if token not in _CLOSING or depth >= _DEEPEST:
            raise self.error(
                tr("The list or dict cannot be read at '{text}'.", text=token)
                if token
                else tr("A bracket is never closed.")
            )
        items = list(self._items(_CLOSING[token], depth + 1))
        if token != "{" or (items and None not in items):
            if None in items:
                raise self.error(tr("The list or dict cannot be read at '{text}'.", text=":"))
            return [item for item in items if item is not None]
        keys, colons, values = (items[at::3] for at in range(3))
        if len(items) % 3 or any(each is not None for each in colons) or None in keys + values:
            raise self.error(tr("A dict needs a key, a colon and a value for each entry."))
        pairs = zip(keys, values, strict=True)
        return {key_text(k): value for k, value in pairs if k is not None and value is not None}

    def _items(self, closing: str, depth: int) -> Iterator["Nested | None"]:
        """Yield the values up to a closing bracket, with None for a colon."""
        while True:
            while run := _PLAIN_RUN.match(self._text, self.position):
                self.position = run.end()
                self._progress(self.position / len(self._text))
                yield from _plain_values(run[0])
            if (found := self._token()) == ("mark", closing):
                return
            if found[0] == "keyword":  # as dtype=float32
                self._value(*self._token(), depth)
            else:
                yield None if found == ("mark", ":") else self._value(*found, depth)

    def _call(self, name: str, depth: int) -> Nested:
        """Return what array(...), list(...) or defaultdict(..., {...}) stands for."""
        given = [item for item in self._items(")", depth) if item is not None]
        if not given:
            return []
        value = given[-1] if name.lower().endswith("dict(") else given[0]
        if name.lower().endswith("dict(") and isinstance(value, list):
            pairs = [pair.cells() if isinstance(pair, Flat) else pair for pair in value]
            if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
                return {key_text(pair[0]): pair[1] for pair in pairs if isinstance(pair, list)}
        return list(value) if name == "list(" and type(value) is str else value

    def _unquoted(self, string: str) -> str:
        inner = string[1:-1]
        if "\\" not in inner:
            return inner
        try:
            return str(json.loads(f'"{inner}"')).rstrip("\r\n")
        except ValueError:
            problem = tr("The escapes in {text} cannot be read.", text=string[:40])
            raise self.error(problem) from None


def _plain_values(run: str) -> list["Nested | None"]:
    """Return what `_Parser` would make of each of these tokens, with None for a colon."""
    return [
        token[1:-1]
        if token[0] == '"'
        else Flat(token[1:-1].replace(" ", ""))
        if token[0] == "["
        else None
        if token == ":"
        else token
        for token in _PLAIN_TOKEN.findall(f"{run},")
    ]


def _flat(text: str) -> Flat:
    if len(text) < 1 << 16:
        return Flat(",".join(text.replace(",", " ").replace(";", " ").split()))
    # A long list is not split, which would take many times its size.
    text = text.replace(", ", ",")
    if ",," in text or any(mark in text for mark in " \t\r\n;"):
        text = re.sub(r"[\s,;]++", ",", text)
    return Flat(text.strip(","))
