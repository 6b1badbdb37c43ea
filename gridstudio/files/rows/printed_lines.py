"""What a loop prints, a line at a time, rewritten as the dict or list that it went through."""

import json
import re
from collections.abc import Callable

ROW_OF_NUMBERS = re.compile(r"^[ \t,;]*+[-+]?\.?\d(?![\d.]*+ [^\W\d])", re.MULTILINE)
# A loop's prints, as "State 3: [0.1 0.2]" and "V[0, 1] = 0.5", or a dict's items as CSV.
_ENTRY = re.compile(
    r"""[ \t]*+"?(?:(?:state|[qv]\*?|s|pi|policy|状态)[ _]?)?
    (?P<key>\d++|[\[(][^\n:=]*?[\])])"?[ \t]*+
    (?:(?::|=|->)[ \t]*+(?P<bare>[-+\w.]++)
    |(?::|=|->|[,;]|)[ \t]*+"?(?P<list>(?:array\()?(?:\[[^\]]*+\]|\{[^}]*+\})\)?)"?)
    [ \t,]*+(?:\n\s*+|\Z)""",
    re.VERBOSE | re.IGNORECASE,
)
# One field of "Episode 1, State: (0, 0), Action: up, Q-values: [0.1 0.2]".
_FIELD = re.compile(
    r"""[ \t,;|，]*+(?:(?P<counted>episode|step)\ (?=\d)|(?P<label>[^\W\d][\w '-]{0,30}+)[:=：])\ *+
    (?P<value>(?:array\()?\[[^\]\n]*+\]\)?|\([^()\n]*+\)|[^\s,;|，:=()\[\]]++):?""",
    re.VERBOSE | re.IGNORECASE,
)
_MOST_TITLES = 4
_SAMPLE = 10_000


def lines_as_literal(text: str, check_size: Callable[[str], None]) -> str | None:
    """Return the text of a dict or list, if all lines below any titles are alike; else None."""
    position = 0
    for _ in range(_MOST_TITLES + 1):
        sample = text[position : position + _SAMPLE].replace("\r", "")
        for is_first, rewrite in ((_ENTRY.match, _as_dict), (_fields, _as_records)):
            if is_first(sample):
                check_size(text)
                if literal := rewrite(text[position:].replace("\r", "")):
                    return literal
        title = sample.partition("\n")[0]
        position = text.find("\n", position) + 1
        if not position or ROW_OF_NUMBERS.match(title) or re.search(r"[\[{]", title):
            break
    return None


def _as_dict(text: str) -> str | None:
    position, items = 0, []
    while entry := _ENTRY.match(text, position):
        key = entry["key"].replace("][", ", ")
        items.append(f"{key}: {entry['bare'] or entry['list']}")
        position = entry.end()
    return f"{{{', '.join(items)}}}" if position == len(text) and len(items) > 1 else None


def _fields(text: str) -> dict[str, str]:
    """Return the values by label of a first line that is two or more fields, and nothing else."""
    line, position, fields = text.partition("\n")[0].rstrip(" \t,;|"), 0, {}
    while field := _FIELD.match(line, position):
        fields[(field["counted"] or field["label"]).strip()] = field["value"]
        position = field.end()
    return fields if position == len(line) and len(fields) > 1 else {}


def _as_records(text: str) -> str | None:
    """Lines such as "Episode 3 is over" are passed over, if they are fewer than the others."""
    first, records, others = _fields(text), [], 0
    for line in filter(str.strip, text.split("\n")):
        if len((fields := _fields(line)).keys() & first.keys()) > 1:
            records.append(fields)
        elif (others := others + 1) > len(records) or sum(label in line for label in first) > 1:
            return None
    if len(records) < 2:
        return None
    if all(len(fields) == 2 for fields in records) and [*first.values()][1].endswith(("]", "])")):
        return "{{{}}}".format(", ".join(": ".join(fields.values()) for fields in records))
    return json.dumps(records, ensure_ascii=False)
