"""Starting without kernels, as users do: each test runs a fresh Python with its own cache."""

import os
import subprocess
import sys
import textwrap
import threading
import time

import pytest

import gridstudio
from gridstudio.core import compiler_process, kernel_cache
from gridstudio.core.compiler import Compilation
from gridstudio.core.progress import Cancelled, cancellable

# With no guard for __main__, so a process that ran it again would add a line to the file.
PRELUDE = """
import os, sys, time
import gridstudio
from gridstudio.core.compiler import wait_for_all
from gridstudio.runs.run import Run
from gridstudio.world.generators.catalogue import generate
print("ran", file=open(os.path.join(os.path.dirname(__file__), "runs.txt"), "a"))
def compiled_here():
    from gridstudio.world.generators.spanning_tree import spanning_tree
    return bool(spanning_tree._dispatcher.stats.cache_misses)
"""
LARGE_MAZE = "generate('maze', 601, 601); print(compiled_here())"


@pytest.fixture
def script(tmp_path):
    def start(text):
        path = tmp_path / "script.py"
        path.write_text(PRELUDE + textwrap.dedent(text))
        settings = {"GRIDSTUDIO_CACHE": "cache", "GRIDSTUDIO_COMPILE_FIRST": ""}
        folders = os.pathsep.join(filter(None, sys.path))
        return subprocess.Popen(
            [sys.executable, path],
            cwd=tmp_path,
            env=os.environ | settings | {"PYTHONPATH": folders},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return start


def printed(process):
    try:
        words, _ = process.communicate(timeout=200)
    finally:
        process.kill()
    assert process.returncode == 0, words
    return words.split()


def test_a_short_job_neither_loads_numba_nor_starts_a_compiler(script, tmp_path):
    text = """
        from gridstudio.core import compiler
        compiler._NUMBA_SECONDS = 1e9  # however slow this machine is
        print(gridstudio.train("cliff-walking", "sarsa", steps=2000).q.sum())
        generate("maze", 15, 15)
        print("numba" in sys.modules)
    """
    expected = gridstudio.train("cliff-walking", "sarsa", steps=2000).q.sum()
    assert printed(script(text)) == [str(expected), "False"]
    assert not (tmp_path / "cache").exists()


def test_a_command_leaves_before_its_kernel_is_ready_and_the_next_changes_over(script, tmp_path):
    first = """
        from gridstudio.core import compiler_process
        run = Run(gridstudio.load("windy"), "td0")
        run.driver.hurried = True
        run.advance(100)
        while not list(compiler_process.kernel_cache.cache_folder().glob("*/*-claim*")):
            time.sleep(0.01)
        print("numba" in sys.modules)
    """
    assert printed(script(first)) == ["False"]
    # Its pipes have closed while the compiler is still at work.
    assert list(tmp_path.glob("cache/kernels/*-claim*"))
    second = """
        run = Run(gridstudio.load("windy"), "td0")
        run.driver.hurried = True
        run.advance(100)
        print(run.driver._kernel is None)
        wait_for_all()
        run.advance(100)
        print(run.driver._kernel is None, run.learner.values.sum())
    """
    expected = gridstudio.train("windy", "td0", steps=200).run.learner.values.sum()
    assert printed(script(second)) == ["True", "False", str(expected)]
    assert (tmp_path / "runs.txt").read_text().split() == ["ran"] * 2


def test_several_commands_at_once_are_served_by_other_processes(script, tmp_path):
    processes = [script(LARGE_MAZE) for _ in range(2)]
    assert list(map(printed, processes)) == [["False"]] * 2
    assert not list(tmp_path.glob("cache/kernels/*-claim*"))


@pytest.mark.parametrize(
    "hindrance",
    [
        "open('cache', 'w').close()",
        "sys.frozen = True",
        "sys.executable = os.path.abspath('python-that-is-gone')",
    ],
)
def test_without_another_process_it_compiles_here(script, hindrance):
    assert printed(script(f"{hindrance}; {LARGE_MAZE}")) == ["True"]


@pytest.mark.skipif(os.name == "nt", reason="it stands in a shell script for the program")
def test_the_standalone_program_starts_itself_to_compile(script, tmp_path):
    program = tmp_path / "Grid Studio"
    main = "from gridstudio.cli.standalone import main; main()"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{main}" "$@"\n')
    program.chmod(0o755)
    text = f"""
        from gridstudio.cli.standalone import main
        sys.frozen, sys.executable = True, {str(program)!r}
        sys.argv[1:] = "new maze --size 601x601 --out maze.txt".split()
        main()
        print(compiled_here())
    """
    assert printed(script(text))[-1] == "False"


@pytest.mark.parametrize(
    ("error", "call"),
    [
        ("Mine", "train('windy', mine, steps=9)"),
        ("KeyError", "compare('windy', [mine], 2, steps=9)"),
    ],
)
def test_a_module_can_run_its_rule_while_it_is_imported(script, tmp_path, error, call):
    text = f"""
        import gridstudio
        class Mine(Exception): ...
        @gridstudio.rule
        def mine(q, s, a, r):
            if r > 0:
                raise {error}
            q[s, a] = r
        gridstudio.{call}
    """
    (tmp_path / "rules.py").write_text(textwrap.dedent(text))
    assert printed(script("import rules; print('done')")) == ["done"]


def test_an_exit_ends_a_compile_on_a_thread(script, tmp_path):
    text = """
        @gridstudio.rule
        def mine(q, s, a, r):
            q[s, a] = r
        run = Run(gridstudio.load("windy"), mine.as_algorithm())
        run.driver.hurried = True
        run.advance(1)
        while "gridstudio.engine.compiling.pipelines" not in sys.modules:
            time.sleep(0.01)
    """
    assert printed(script(text)) == []
    assert not list(tmp_path.glob("cache/kernels/*"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_fork_asks_again_for_what_its_parent_was_waiting_for(script):
    text = """
        import warnings
        warnings.simplefilter("ignore")  # about forking with threads
        from gridstudio.core.compiler import Compilation
        waited = Compilation(str, int, __import__("functools").partial(time.sleep, 0.3))
        waited.start()
        if not os.fork():
            os._exit(waited.result() + 7)
        print(os.waitstatus_to_exitcode(os.wait()[1]), waited.result())
    """
    assert printed(script(text)) == ["7", "0"]


def test_the_claim_of_a_dead_process_is_taken_over(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSTUDIO_CACHE", str(tmp_path))
    kernel_cache.store("k-claim", b"")
    os.utime(kernel_cache.path_of("k-claim"), (time.time() - 60,) * 2)
    with compiler_process._claim("k"):
        assert kernel_cache.path_of("k-claim").exists()
    assert not kernel_cache.path_of("k-claim").exists()


def test_a_wait_can_be_cancelled_and_taken_up_again():
    def cancel(share):
        raise Cancelled

    free = threading.Event()
    compilation = Compilation(str, free.wait)
    try:
        with pytest.raises(Cancelled):
            compilation.result(cancel)
        with pytest.raises(Cancelled), cancellable(cancel):
            compilation.result()
    finally:
        free.set()
    assert compilation.result() is True


def test_a_failed_compile_is_tried_again():
    divisors = [2, 0]
    compilation = Compilation(str, lambda: 4 // divisors.pop())
    with pytest.raises(ZeroDivisionError):
        compilation.result()
    assert compilation.result() == 2


def test_what_another_process_has_compiled_is_worth_waiting_for(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSTUDIO_CACHE", str(tmp_path))
    monkeypatch.setenv("GRIDSTUDIO_COMPILE_FIRST", "")
    compilation = Compilation(str, lambda: compilation.is_on_disk, remote_build=int)
    assert not compilation.is_on_disk
    assert compilation.result() is True
