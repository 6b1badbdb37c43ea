"""Changing the values in a TOML text while its comments, order and layout stay."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item, String

from gridstudio.core.errors import InputError
from gridstudio.files.toml_text import Data, from_toml, is_nested, spell_value, to_toml

_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')"""
_BLOCK = r"""'{3}(?:[^']++|'(?!''))*+'{3,5}|"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}"""
_ROW = rf"""\[(?:[^\[\]"'#\n]++|{_STRING})*+\](?=,)"""
_TOKEN = re.compile(rf"(?P<bulk>{_BLOCK}|{_ROW})|{_STRING}|(?P<comment>#.*)")
# Matching takes up to the square of the length, so longer stretches are paired in order.
_MOST_MATCHED = 2000


def patch_toml(text: str, old: Data, new: Data) -> str:
    """Return `text`, which holds `old`, changed as little as will make it hold `new`.

    No comment is lost: if its line has to go, that line is turned into a comment.
    """
    if old == new:
        return text
    line_end = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    patcher = _Patcher(text)
    before = patcher.fold(text)
    after = patcher.patched(before, old, new) or patcher.fold(to_toml(new))
    return patcher.unfold(patcher.with_comments(before, after)).replace("\n", line_end)


def paired(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Yield the index of each item in `old` and in `new`, with None for one that came or went."""
    ours, theirs = list(map(repr, old)), list(map(repr, new))
    head = _common_length(ours, theirs)
    tail = _common_length(ours[head:][::-1], theirs[head:][::-1])
    left, right = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    stretches = [(0, len(left), 0, len(right))]
    if max(len(left), len(right)) <= _MOST_MATCHED:
        stretches = [code[1:] for code in SequenceMatcher(None, left, right).get_opcodes()]
    yield from zip(range(head), range(head), strict=True)
    for i, i_end, j, j_end in stretches:
        yield from zip_longest(range(head + i, head + i_end), range(head + j, head + j_end))
    yield from ((len(ours) - back, len(theirs) - back) for back in range(tail, 0, -1))


def _common_length(left: list[str], right: list[str]) -> int:
    unequal = (at for at, (one, other) in enumerate(zip(left, right, strict=False)) if one != other)
    return next(unequal, min(len(left), len(right)))


class _Patcher:
    """tomlkit is slow on bulk, so it sees each block of text and each row as a short string."""

    def __init__(self, text: str) -> None:
        self._mark = "folded-"
        while self._mark in text:
            self._mark += "x"
        self._marked = re.compile(rf"'{self._mark}(\d+)'")
        self._pieces: list[str] = []

    def fold(self, text: str) -> str:
        def folded(token: re.Match[str]) -> str:
            return self._stand_in(token[0]) if token["bulk"] else token[0]

        return _TOKEN.sub(folded, text)

    def unfold(self, text: str) -> str:
        return self._marked.sub(lambda found: self._pieces[int(found[1])], text)

    def _stand_in(self, piece: str) -> str:
        self._pieces.append(piece)
        return f"'{self._mark}{len(self._pieces) - 1}'"

    def patched(self, folded: str, old: Data, new: Data) -> str | None:
        """The folded text with the changes, or None for a layout that tomlkit gets wrong."""
        try:
            document = tomlkit.parse(folded)
            self._patch_table(document, old, new, inline=False)
            result = document.as_string()
            return result if from_toml(self.unfold(result)) == new else None
        except (TOMLKitError, InputError, ValueError):
            return None

    def _patch_table(self, table: Any, old: Data, new: Data, inline: bool) -> None:
        for key in old.keys() - new.keys():
            del table[key]
        for key, value in new.items():
            if key not in old:
                table[key] = self._item(value, inline)
            elif value != old[key]:
                self._patch_entry(table, key, old[key], value, inline)

    def _patch_array(self, array: Any, old: list[Any], new: list[Any]) -> None:
        inline, at = not isinstance(array, AoT), 0
        for i, j in paired(old, new):
            if j is None:
                del array[at]
                continue
            if i is None:
                array.insert(at, self._item(new[j], inline))
            elif old[i] != new[j]:
                self._patch_entry(array, at, old[i], new[j], inline)
            at += 1

    def _patch_entry(self, parent: Any, key: str | int, old: Any, new: Any, inline: bool) -> None:
        item = parent[key]
        written = self.unfold(item.as_string()) if isinstance(item, String) else ""
        if isinstance(old, dict) and isinstance(new, dict):
            self._patch_table(item, old, new, inline or isinstance(item, InlineTable))
        elif isinstance(old, list) and isinstance(new, list) and written:
            row = tomlkit.value(written)
            self._patch_array(row, old, new)
            parent[key] = self._written(self.unfold(row.as_string()))
        elif isinstance(old, list) and isinstance(new, list):
            self._patch_array(item, old, new)
        elif isinstance(new, str) and "\n" in new and _is_verbatim(written, old, new):
            parent[key] = self._written(written[: -3 - len(old)] + new + written[-3:])
        else:
            parent[key] = self._item(new, inline=True)

    def _item(self, value: Any, inline: bool) -> Item:
        if not is_nested(value):
            return self._written(spell_value(value))
        if isinstance(value, Mapping):
            table = tomlkit.inline_table() if inline else tomlkit.table()
            table.update({key: self._item(each, inline) for key, each in value.items()})
            return table
        array = tomlkit.array() if inline else tomlkit.aot()
        for each in value:
            array.append(self._item(each, inline))
        return array

    def _written(self, text: str) -> Item:
        return tomlkit.value(self._stand_in(text))

    def with_comments(self, before: str, after: str) -> str:
        """Return `after`, with each line of `before` whose comment it lost, as a comment."""
        old_lines, new_lines = before.split("\n"), after.split("\n")
        lost = Counter(map(_comment, old_lines)) - Counter(map(_comment, new_lines))
        del lost[""]
        if not lost:
            return after
        lines = []
        for i, j in paired(old_lines, new_lines):
            was, now = "" if i is None else old_lines[i], "" if j is None else new_lines[j]
            if lost[comment := _comment(was)] and comment != _comment(now):
                lost[comment] -= 1
                lines.append(_commented_out(self.unfold(was)))
            if j is not None:
                lines.append(now)
        return "\n".join(lines)


def _is_verbatim(written: str, old: str, new: str) -> bool:
    """Whether `written` is a block that holds `old` as it is, and could hold `new` so."""
    is_block = written[:3] in ("'''", '"""') and written[3:-3] in (old, f"\n{old}")
    return is_block and not any(symbol in new for symbol in "'\"\\")


def _comment(line: str) -> str:
    """The comment at the end of a folded line, or ""."""
    tokens = _TOKEN.finditer(line) if "#" in line else ()
    return next((token[0].rstrip() for token in tokens if token["comment"]), "")


def _commented_out(text: str) -> str:
    if text.lstrip().startswith("#"):
        return text
    return re.sub(r"(?m)^([ \t]*)", r"\1# ", text)
