"""Every example in the manual runs: page by page, in order, in an empty folder."""

import re
import shlex
import textwrap
from itertools import takewhile
from pathlib import Path

import pytest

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
