"""start.py, on a tiny project that installs without the network, and with a make-believe apt."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[1] / "start.py"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def write_wheel(folder, name, files, requires=""):
    info, wheel = f"{name}-1.dist-info", f"{name}-1-py3-none-any.whl"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n{requires}"
    files[f"{info}/WHEEL"] = "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n"
    files[f"{info}/RECORD"] = "".join(f"{path},,\\n" for path in [*files, f"{info}/RECORD"])
    with zipfile.ZipFile(os.path.join(folder, wheel), "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return wheel

def build_editable(folder, *_, **__):
    line = f"import sys; sys.path.append({ascii(os.path.abspath('source'))})"
    return write_wheel(folder, "gridstudio", {"gridstudio.pth": line}, "Requires-Dist: needed\\n")
"""
APP = "import sys, needed.part; print('opened', *sys.argv[1:])"


class Project:
    def __init__(self, parent):
        self.folder, self.wheels = parent / "迷宫 one", parent / "wheels"
        (self.folder / "source").mkdir(parents=True)
        self.wheels.mkdir()
        shutil.copy(START, self.folder)
        (self.folder / "pyproject.toml").write_text(PROJECT)
        (self.folder / "backend.py").write_text(BACKEND)
        (self.folder / "source" / "gridstudio.py").write_text(APP)

    def publish_dependency(self):
        write_wheel = runpy.run_path(self.folder / "backend.py")["write_wheel"]
        write_wheel(self.wheels, "needed", {"needed/__init__.py": "", "needed/part.py": ""})

    def start(self):
        """With no PATH, so that it finds no apt, and leaves this machine alone."""
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri(), "PYTHONPATH": ""}
        path = {} if os.name == "nt" else {"PATH": str(self.wheels)}
        return subprocess.run(
            [sys.executable, self.folder / "start.py", "maze"],
            cwd=self.wheels,
            env=os.environ | offline | path,
            capture_output=True,
            errors="replace",
        )

    def opens(self):
        """What start.py said on its way to opening the app."""
        done = self.start()
        assert (done.returncode, done.stdout.strip()) == (0, "opened maze"), done.stderr
        return done.stderr

    def installed(self, pattern):
        return next(self.folder.glob(f".venv/**/site-packages/{pattern}"))


def test_it_finishes_an_installation_and_mends_packages_in_place(tmp_path):
    project = Project(tmp_path)
    failed = project.start()
    assert failed.returncode == 1
    assert "did not finish" in failed.stderr
    project.publish_dependency()
    assert "Installing" in project.opens()
    assert project.opens() == ""

    mine = project.installed("needed").with_name("mine.py")
    mine.touch()
    project.installed("needed/part.py").unlink()
    assert "Installing" in project.opens()
    shutil.rmtree(project.installed("needed"))
    shutil.rmtree(project.installed("needed-*"))
    assert "Installing" in project.opens()
    assert mine.exists()


def test_it_makes_the_venv_anew_after_a_move_and_when_its_python_is_gone(tmp_path):
    project = Project(tmp_path)
    project.publish_dependency()
    project.opens()
    project.folder = project.folder.rename(tmp_path / "two")
    assert "has been moved" in project.opens()

    venv = project.folder / ".venv"
    if os.name == "nt":
        (venv / "pyvenv.cfg").write_text("home = C:\\uninstalled\n")
    else:
        (venv / "bin" / "python").unlink()
        (venv / "bin" / "python").symlink_to(tmp_path / "uninstalled")
    assert "its Python is gone" in project.opens()


def test_an_old_python_is_told_so_before_anything_else_is_run(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer, and this is Python 3\.9\."):
        runpy.run_path(START)


def test_it_has_no_syntax_that_python_2_lacks():
    source = START.read_text("ascii")
    for node in ast.walk(ast.parse(source, feature_version=(3, 4))):
        assert not isinstance(node, ast.JoinedStr | ast.Nonlocal | ast.YieldFrom)
        for field in ("annotation", "returns", "kwonlyargs", "cause"):
            assert not getattr(node, field, None), ast.unparse(node)
        # Unpacking is only for the last argument of a call.
        items = getattr(node, "elts", []) + (node.args[:-1] if isinstance(node, ast.Call) else [])
        assert not any(isinstance(item, ast.Starred) for item in items), ast.unparse(node)


@pytest.fixture
def debian(monkeypatch):
    """Runs the system's part of the set-up, and gives all that was said and run, in order."""
    install = runpy.run_path(START)["install_system_packages"]
    script = install.__globals__
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)

    def set_up(absent, failing="nothing"):
        present = set(script["QT_PACKAGES"].split()) - set(absent)
        listing, log = "".join(f"installed {name} \n" for name in present), []

        def succeeds(*command):
            log.append(" ".join(command))
            return failing not in command

        script["output"] = lambda tool, *_: listing if tool == "dpkg-query" else ""
        script.update(say=log.append, succeeds=succeeds)
        install(testing=False)
        return log

    return set_up


def test_it_names_every_package_before_it_calls_sudo(debian):
    first, _, *commands = debian(["libxcb-cursor0"])
    installed = {line.split()[-1] for line in commands if " install " in line}
    assert installed == {"libxcb-cursor0", "fonts-wqy-microhei"}
    assert first.endswith(": libxcb-cursor0 fonts-dejavu-core fonts-wqy-microhei")


def test_a_missing_font_alone_asks_for_nothing(debian):
    assert debian([]) == []


def test_a_font_that_cannot_be_had_does_not_hold_back_the_libraries(debian):
    log = debian(["libegl1"], failing="fonts-wqy-microhei")
    assert log[-3].endswith("--no-install-recommends libegl1")
    assert log[-1] == "Going on without the fonts."


def test_a_refused_sudo_is_asked_once_and_the_start_goes_on(debian):
    log = debian(["libegl1"], failing="sudo")
    assert log[2:] == ["sudo true", "They were not installed. Going on without them."]
