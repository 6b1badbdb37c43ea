"""`python -m tests.translations` brings the catalogues up to date, and lists what is left to do."""

import ast
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

from gridstudio.files.worlds.presets import PRESETS, preset_summary

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "gridstudio_zh_CN.ts"
_HEAD = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'


@cache
def marked_texts():
    """The first argument of each `tr` and `later`, by place. lupdate misses those in f-strings."""
    return [
        (f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", node.args[0])
        for path in sorted((ROOT / "gridstudio").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "later")
    ]


def sources():
    """Every English text, with a place where it is used."""
    found = {
        text: f"resources/worlds/{name}.toml" for name in PRESETS for text in preset_summary(name)
    }
    return found | {
        text.value: place for place, text in marked_texts() if isinstance(text, ast.Constant)
    }


def read():
    """Translations by their English."""
    return {
        message.findtext("source"): message.findtext("translation")
        for message in ElementTree.parse(CATALOGUE).iter("message")
    }


def write(translations):
    """Sorted, and without line numbers, so that a change to one text is a small diff."""
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "gridstudio"
    for source, translation in sorted(translations.items()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root)
    text = ElementTree.tostring(root, "unicode", short_empty_elements=False)
    CATALOGUE.write_text(f"{_HEAD}{text}\n", "utf-8", newline="\n")


def release():
    tool = Path(sysconfig.get_path("scripts")) / "pyside6-lrelease"
    subprocess.run([tool, "-silent", CATALOGUE, "-qm", CATALOGUE.with_suffix(".qm")], check=True)


def fields(text):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def main():
    wanted, known = sources(), read()
    write({text: known.get(text, "") for text in wanted})
    release()
    for text in sorted(known.keys() - wanted.keys()):
        print(f"removed: {text!r} = {known[text]!r}")
    missing = [text for text in wanted if not known.get(text)]
    for text in missing:
        print(f"untranslated: {wanted[text]}: {text!r}")
    print(f"{len(wanted) - len(missing)} of {len(wanted)} texts are translated.")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
