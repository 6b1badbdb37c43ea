"""A lesson while it is being written: tables that may be unfinished, with the text they came from.

In a file, a page inherits from the one before. Here each is whole, so that pages can be moved.
Nothing in a manuscript is ever changed in place.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import Any, Self

from gridstudio.core.errors import InputError
from gridstudio.files.lessons.lesson_file import FORMAT, USUAL_SPEED, format_needed, upgraded
from gridstudio.files.lessons.lesson_writing import head_to_toml, page_to_toml
from gridstudio.files.lessons.worlds import with_world_copied
from gridstudio.files.toml_text import Data, from_toml
from gridstudio.files.worlds.toml_patch import patch_toml

Key = tuple[str | int, ...]  # the way to a value within tables and lists
SETTING_KEYS = ("world", "world_file", "rules", "learners", "begin", "speed", "lens", "view")
# Each with the value that it has where no page gives one.
_INHERITED: Data = {"learners": None, "speed": USUAL_SPEED, "view": {}}
_PAGE_START = re.compile(r"(?:^[ \t]*#.*\n)*+^[ \t]*\[\[[ \t]*page[ \t]*\]\]", re.MULTILINE)


def value_at(data: Any, key: Key) -> Any:
    """Return the value under a key, or None."""
    for step in key:
        if isinstance(data, dict):
            data = data.get(step)
        else:
            listed = isinstance(data, list) and isinstance(step, int) and step < len(data)
            data = data[step] if listed else None
    return data


def with_value(data: Any, key: Key, value: Any) -> Any:
    """Return a copy of `data` with this value under a key. None removes it."""
    if not key:
        return value
    step, inner = key[0], with_value(value_at(data, key[:1]), key[1:], value)
    if isinstance(step, int):
        items = data if isinstance(data, list) else []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    table = (data if isinstance(data, dict) else {}) | {step: inner}
    return {name: each for name, each in table.items() if each is not None}


@dataclass(frozen=True)
class Sheet:
    """One page. Its `world_file`, if it has one, is a path from the manuscript's folder."""

    data: Data
    source: str = ""  # its part of the file that was read

    @property
    def written(self) -> Data:
        """Its table as the file had it."""
        return dict(from_toml(self.source)["page"][0]) if self.source else {}

    @property
    def readable(self) -> Data:
        """Its table for `read_page`, with the copy of its world in the place of the file."""
        return with_value(self.data, ("world_file",), None) if "world" in self.data else self.data


@dataclass(frozen=True)
class Manuscript:
    head: Data  # the keys above the first page, but for `format`
    sheets: tuple[Sheet, ...] = ()
    folder: Path = Path()
    head_source: str = ""
    whole_source: str = ""  # only if the file could not be cut into its pages

    @classmethod
    def parse(cls, text: str, folder: Path) -> Self:
        """Return the manuscript of a lesson file, whose pages may have any fault."""
        text = text.replace("\r\n", "\n")
        written = from_toml(text)
        blank = "format" in written and "page" not in written
        head = upgraded(written | {"page": [{}]} if blank else written)
        pages, sheets = head.pop("page"), list[Sheet]()
        del head["format"]
        head_source, *sources = _cut(text, written) or [""] * (len(pages) + 1)
        for page, source in zip([] if blank else pages, sources, strict=False):
            sheets.append(Sheet(_whole(page, sheets[-1].data if sheets else {}), source))
        return cls(head, tuple(sheets), folder, head_source, "" if head_source else text)

    def readable(self) -> Data:
        """Return the table for `lesson_from_dict`. It needs no world files."""
        return {"format": FORMAT, **self.head, "page": [sheet.readable for sheet in self.sheets]}

    def with_worlds_copied(self) -> Self:
        """Return it with a fresh copy of each world file that can be read."""
        copies: dict[str, Any] = {}
        sheets = []
        for sheet in self.sheets:
            if isinstance(name := sheet.data.get("world_file"), str) and name not in copies:
                copies[name] = None
                with suppress(InputError):
                    copies[name] = with_world_copied({"world_file": name}, self.folder).get("world")
            copy = copies[name] if isinstance(name, str) else None
            sheets.append(replace(sheet, data=sheet.data | {"world": copy}) if copy else sheet)
        return replace(self, sheets=tuple(sheets))

    def moved_to(self, folder: Path) -> Self:
        """Return it as it is for a file in another folder. World files stay where they are."""

        def moved(sheet: Sheet) -> Sheet:
            if not isinstance(name := sheet.data.get("world_file"), str):
                return sheet
            link = link_to(self.folder.joinpath(*PureWindowsPath(name).parts), folder)
            return replace(sheet, data=with_value(sheet.data, ("world_file",), link))

        if folder == self.folder:
            return self
        return replace(self, sheets=tuple(map(moved, self.sheets)), folder=folder)

    def text(self) -> str:
        """Return its file. Pages that have not changed are as they were typed; comments stay."""
        written = [sheet.written for sheet in self.sheets]
        tables = pairwise([{}, *(sheet.data for sheet in self.sheets)])
        pages = [_shortened(*pair, own) for pair, own in zip(tables, written, strict=True)]
        head = {"format": format_needed({**self.head, "page": pages}), **self.head}
        if self.whole_source and pages:
            old = from_toml(self.whole_source)
            return patch_toml(self.whole_source, old, head | {"page": pages})
        parts = [_patched(self.head_source, head) or head_to_toml(head)]
        for sheet, page in zip(self.sheets, pages, strict=True):
            parts.append(_patched(sheet.source, {"page": [page]}) or page_to_toml(page))
        return "\n".join(part.rstrip("\n") + "\n" for part in parts)


def link_to(path: Path, folder: Path) -> str | None:
    """Return the `world_file` for a path, or None if it is on another drive than the folder."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        return None


def _cut(text: str, written: Data) -> list[str] | None:
    """Return the text of the head and of each page, with the comments above it, if they part."""
    starts = [0, *(found.start() for found in _PAGE_START.finditer(text)), len(text)]
    parts = [text[start:end] for start, end in pairwise(starts)]
    wanted = [with_value(written, ("page",), None)]
    wanted += [{"page": [page]} for page in written.get("page", [])]
    with suppress(InputError):
        if list(map(from_toml, parts)) == wanted:
            return parts
    return None


def _patched(source: str, data: Data) -> str:
    """Return `source` with what has changed, or "" if nothing is lost by writing it afresh."""
    if not source:
        return ""
    old = from_toml(source)
    return patch_toml(source, old, data) if old == data or "#" in source else ""


def _rules(page: Mapping[str, Any]) -> Data:
    return page["rules"] if isinstance(page.get("rules"), dict) else {}


def _world(page: Mapping[str, Any]) -> Data:
    return {key: page[key] for key in ("world_file", "world") if key in page}


def _whole(page: Data, before: Data) -> Data:
    """Return a page with all that it inherits."""
    inherited = {key: before[key] for key in _INHERITED if key in before}
    if not _world(page):
        inherited |= _world(before)
        if _rules(before) and isinstance(page.get("rules", {}), dict):
            page = page | {"rules": _rules(before) | _rules(page)}
    return page | {key: value for key, value in inherited.items() if key not in page}


def _shortened(before: Data, page: Data, written: Data) -> Data:
    """Return a page without what it would inherit, unless that was `written` in its file."""
    short = dict(page)
    for key, usual in _INHERITED.items():
        value = page.get(key, usual)
        if value == before.get(key, usual) and key not in written:
            short.pop(key, None)
        elif value is not None:
            short[key] = value
    rules, earlier = _rules(page), _rules(before)
    if _world(page) == _world(before) and not _world(written) and earlier.keys() <= rules.keys():
        short = {key: value for key, value in short.items() if key not in _world(page)}
        own = [key for key in rules if key in _rules(written) or rules[key] != earlier.get(key)]
        if rules:
            short = with_value(short, ("rules",), {key: rules[key] for key in own} or None)
    return short
