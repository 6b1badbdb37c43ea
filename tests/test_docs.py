"""The manual's links hold, and its examples run: page by page, in order, in an empty folder."""

import re
import shlex
import textwrap
from itertools import takewhile
from pathlib import Path

import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def examples(page):
    """Python code as a string, and each command that opens no window as a list of words."""
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        code = textwrap.dedent(block[3])
        if block[2] == "python":
            # Padded, so that a traceback has the page's own line numbers.
            yield "\n" * text.count("\n", 0, block.start(3)) + code
        elif block[2] == "sh":
            for line in re.findall(r"(?m)^gridstudio (.*)", code.replace("\\\n", " ")):
                words = shlex.split(line, comments=True)
                if words and words[0] in (*COMMANDS, "--help", "--version"):
                    yield list(takewhile(lambda word: word not in ("|", ">", "&&"), words))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(page):
        if isinstance(example, str):
            exec(compile(example, page, "exec"), names)
        else:
            done = (0, 1) if example[0] == "check" else (0,)
            assert main(example) in done, f"{shlex.join(example)}\n{capsys.readouterr().err}"


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the heading, if any, that each link or picture leads to."""
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        yield (page.parent / name if name else page).resolve(), anchor


def test_every_link_leads_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    listed = {target for target, _ in links(readme)}
    assert not [page.name for page in PAGES if page != readme and page.resolve() not in listed]


@pytest.mark.parametrize("name", ["README.md", "docs/README.zh-CN.md"])
def test_the_readme_counts_the_algorithms(name):
    counts = re.findall(r"(\d+) (?:algorithms|种算法)", prose(ROOT / name))
    assert set(counts) == {str(len(ALGORITHMS))}
