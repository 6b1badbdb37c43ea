"""An array as Python, numpy or torch prints it, turned into plain rows of numbers."""

import re

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|[-+]?inf(?:inity)?|nan|none|null"
_SCALAR = re.compile(r"(?:np|numpy)\.\w++\(([^()]*+)\)")
_OPENING = re.compile(
    rf"\[[\s\[]*+(?:array\(\[|{_NUMBER})|\A\s*+\((?=[^()]*+\)\s*+\Z)", re.IGNORECASE
)
_TOKEN = re.compile(
    rf"({_NUMBER}|\.\.\.|[\[\]])|[\s,()]++|array|tensor|dtype=[\w.]++|(.)", re.IGNORECASE
)


def printed_array_as_rows(text: str) -> str | None:
    """A line for each innermost list, however it was wrapped. None if the text is no array.

    Words may stand before it and after it, as in "V = array([...], dtype=float32)".
    """
    if "[" not in text and not text.lstrip().startswith("("):
        return None
    text = _SCALAR.sub(r"\1", text)
    if not (opening := _OPENING.search(text)):
        return None
    if "[" not in opening[0]:
        return printed_array_as_rows(f"[{text.strip()[1:-1]}]")
    end = text.rfind("]") + 1
    rows, depth = list[list[str]](), 0
    for match in _TOKEN.finditer(text, opening.start(), end):
        token, stray = match.groups()
        if stray or (token and token != "[" and depth == 0):
            return None
        if token == "...":
            raise InputError(
                tr(
                    "The array was printed with '...' in place of some of its entries. Save it "
                    "with numpy.savetxt."
                )
            )
        if token == "[":
            depth += 1
            rows.append([])
        elif token == "]":
            depth -= 1
        elif token:
            rows[-1].append(token)
    # Numbers after the last bracket mean that the brackets were a title's or a label's.
    if depth or re.search(r"(?m)^[\s,;]*+[-+]?\.?\d", text[end:]):
        return None
    return "\n".join(",".join(row) for row in rows if row) or None
