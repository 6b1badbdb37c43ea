"""Late imports cannot race: neither those of libraries nor our own."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

import gridstudio
from gridstudio.core.import_locks import LIBRARIES

PACKAGE = Path(gridstudio.__file__).parent
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
}
# A second thread asks for a part of a library while the first is half way through the whole.
RACE = """
import importlib, threading
from concurrent.futures import ThreadPoolExecutor
import gridstudio
begun, asked = threading.Event(), threading.Event()
with ThreadPoolExecutor(2) as pool:
    whole = pool.submit(importlib.import_module, "numba")
    begun.wait()
    pool.submit(importlib.import_module, "numba.part").result(), whole.result()
"""
LIBRARY = """
import time
from __main__ import asked, begun
begun.set()
if asked.wait(0.5):
    time.sleep(0.1)
early = 1
from numba.part import late
"""
PART = """
from __main__ import asked
asked.set()
from numba import early
late = 1
"""


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{each.name}" for each in node.names))


def test_threads_wait_for_a_library_that_is_half_loaded(tmp_path):
    (tmp_path / "numba").mkdir()
    (tmp_path / "numba" / "__init__.py").write_text(LIBRARY)
    (tmp_path / "numba" / "part.py").write_text(PART)
    script = tmp_path / "race.py"
    script.write_text(RACE)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_every_library_that_we_import_is_locked_whole():
    names = {name.split(".")[0] for tree in TREES.values() for name in imported(ast.walk(tree))}
    assert names - sys.stdlib_module_names - {"gridstudio"} <= LIBRARIES


def test_our_own_modules_load_in_one_order_whichever_comes_first():
    needs = {name: set(imported(tree.body)) & set(TREES) for name, tree in TREES.items()}
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        pytest.fail(f"Two threads could deadlock in {error.args[1]}")
    # A package that loads its own modules would race with a thread that asks for one of them.
    wanted = {(name, each) for name, tree in TREES.items() for each in imported(ast.walk(tree))}
    for package in (name.removesuffix("__init__") for name in needs if name.endswith(".__init__")):
        own = [name for name in needs[f"{package}__init__"] if name.startswith(package)]
        askers = {name for name, each in wanted if each in own and not name.startswith(package)}
        assert not askers or package == "gridstudio."
