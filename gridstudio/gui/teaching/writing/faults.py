"""A fault in a page, told by the labels of the writer's forms and not by the file's keys."""

import re

from gridstudio.core.text import later, tr
from gridstudio.gui.teaching.writing.quantity_form import label_of

_TEXTS = {
    "title": later("Page title"),
    "text": later("Text"),
    "try": later("Try it"),
    "question": later("Question"),
    "hint": later("Hint"),
    "explanation": later("Explanation"),
    "reply": later("Reply, if it is wrong"),
}
_PARTS = _TEXTS | {
    "answer": later("Quantity"),
    "facts": later("Facts"),
    "task": later("Question"),
    "wants": later("It must"),
    "vary": later("Vary"),
    "rules": later("World rules"),
    "world": later("World"),
    "world_file": later("World"),
    "learners": later("Learner"),
    "view": later("Window"),
    "begin": later("Window"),
}
_QUOTED = re.compile(r"(?<=['“])[a-z_]+(?=['”])")


def in_form_words(fault: str) -> str:
    """Return a message such as "answer: Give 'steps'." with a label in place of each key."""
    *places, problem = fault.split(": ")
    # What a text's fault quotes is the teacher's own word, even if a key is spelt alike.
    if _TEXTS.keys().isdisjoint(places):
        problem = _QUOTED.sub(lambda key: tr(label_of(key[0])), problem)
    return ": ".join([*map(_place, places), problem])


def _place(place: str) -> str:
    key, _, name = place.partition(".")
    return f"{tr(_PARTS[key])} {name}".strip() if key in _PARTS else place
