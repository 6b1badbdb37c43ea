"""What the standalone folder's build chooses and refuses, and what its programs do."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from gridstudio.cli import standalone as programs
from gridstudio.core import child_process
from gridstudio.gui import app
from gridstudio.gui.shell import application
from standalone import libraries, licences
from standalone.libraries import BuildError

ROOT = Path(__file__).parents[1]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def install(folder, name, files):
    record = "".join(f"{file},,\n" for file in files)
    about = {"METADATA": f"Name: {name}\nVersion: 1.0\n", "RECORD": record}
    write(write(folder, files) / f"{name}-1.0.dist-info", about)


QT = {
    "PySide6/__init__.py": "",
    "PySide6/QtGui.pyd": "\0Qt6Gui.dll\0",
    "PySide6/Qt6Gui.dll": "\0Qt6Core.dll\0",
    "PySide6/Qt6Core.dll": "",
    "PySide6/plugins/platforms/qwindows.dll": "\0Qt6Gui.dll\0",
}
OTHER_QT = {
    "PySide6/QtCharts.pyd": "\0Qt6Charts.dll\0",
    "PySide6/Qt6Charts.dll": "",
    "PySide6/plugins/platforminputcontexts/qtvirtualkeyboardplugin.dll": "",
}


def chosen(tmp_path, files, code="from PySide6.QtGui import QIcon"):
    packages, ours = write(tmp_path / "site", files), write(tmp_path / "ours", {"a.py": code})
    return {
        file.relative_to(packages).as_posix() for file in libraries.chosen_files(packages, ours)
    }


def test_a_package_goes_in_whole_but_for_its_tests_and_qt_only_as_far_as_it_is_used(tmp_path):
    wanted = QT | {"new/by_name.py": "", "new/data/table.bin": "", "new/testing/tools.py": ""}
    assert chosen(tmp_path, wanted | OTHER_QT | {"new/tests/test_it.py": ""}) == {*wanted}


def test_a_part_of_qt_that_is_under_the_gpl_stops_the_build(tmp_path):
    with pytest.raises(BuildError, match="Qt Charts would be bundled"):
        chosen(tmp_path, QT | OTHER_QT, "from PySide6.QtCharts import QChart")
    with pytest.raises(BuildError, match="Qt Charts would be bundled"):
        chosen(tmp_path, QT | OTHER_QT | {"PySide6/Qt6Core.dll": "\0Qt6Charts.dll\0"})


def test_the_product_uses_only_parts_of_qt_that_may_be_bundled():
    assert {"Widgets"} < libraries.qt_modules_in(ROOT / "gridstudio") <= libraries.LGPL_QT


def test_every_licence_text_is_kept_and_qt_gets_those_that_its_wheel_lacks(tmp_path):
    site, texts = tmp_path / "site", {"LGPL-3.0.txt": "lesser", "GPL-3.0.txt": "general"}
    install(site, "two", {"two/LICENSE": "one", "two/font/LICENSE": "other", "two/license.py": ""})
    install(site, "PySide6_Essentials", {"PySide6/__init__.py": ""})
    licences.write_licences(licences.of_packages(site, write(tmp_path, texts)), tmp_path / "out")
    kept = {
        folder.name: sorted(file.read_text("utf-8") for file in folder.iterdir())
        for folder in (tmp_path / "out").iterdir()
    }
    assert kept == {"two 1.0": ["one", "other"], "PySide6_Essentials 1.0": ["general", "lesser"]}


@pytest.mark.parametrize(
    ("name", "files", "message"),
    [
        ("bare", {"bare.py": ""}, "found for: bare 1.0"),
        ("shiboken6", {"shiboken6/LICENSE": "not the LGPL"}, "found for: shiboken6 1.0"),
        ("llvmlite", {"llvmlite/LICENSE": "only its own"}, "no licence text for LLVM"),
    ],
)
def test_a_missing_licence_stops_the_build(tmp_path, name, files, message):
    install(tmp_path, name, files)
    with pytest.raises(BuildError, match=message):
        licences.write_licences(licences.of_packages(tmp_path, tmp_path), tmp_path / "out")


def test_so_does_a_library_of_unknown_origin(tmp_path):
    found = licences.of_libraries([write(tmp_path, {"libstray.so": ""}) / "libstray.so"])
    with pytest.raises(BuildError, match="libstray"):
        licences.write_licences(found, tmp_path / "out")


def test_the_program_runs_a_users_script_with_its_arguments_and_neighbours(tmp_path):
    script = "import sys, helper; print(__name__, helper.N, *sys.argv[1:]); sys.exit(3)"
    write(tmp_path / "work", {"mine.py": script, "helper.py": "N = 7"})
    done = subprocess.run(
        [sys.executable, ROOT / "standalone/launch.py", "--script", "work/mine.py", "--help"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (3, "__main__ 7 --help\n"), done.stderr


@pytest.fixture
def double_click(monkeypatch):
    def start(*words):
        monkeypatch.setattr(child_process, "is_standalone", False)  # to have it put back
        monkeypatch.setattr(sys, "argv", ["Grid Studio", *map(str, words)])
        return programs.main(has_terminal=False)

    return start


def test_a_bad_file_dropped_on_the_program_is_left_to_the_window_and_never_run(
    double_click, monkeypatch, tmp_path
):
    opened = []
    monkeypatch.setattr(app, "main", lambda *given: opened.append(given) or 0)
    dropped = write(tmp_path, {"bad.toml": "raise SystemExit(9)"}) / "bad.toml"
    assert double_click(dropped) == 0
    assert opened == [(None, dropped, None)]


def test_after_a_double_click_dialogs_begin_among_the_users_documents(
    double_click, monkeypatch, tmp_path
):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(programs, "user_documents_path", lambda: tmp_path)
    monkeypatch.setattr(app, "main", lambda *_: 0)
    assert double_click() == 0
    assert Path.cwd().samefile(tmp_path)


def test_with_no_terminal_a_refusal_is_shown_on_the_screen(double_click, monkeypatch, qapp):
    shown = []
    monkeypatch.setattr(application, "new_application", lambda: qapp)
    monkeypatch.setattr(application, "prepare_for_window", lambda *_: None)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    assert double_click("one.toml", "two.toml") == 2
    assert shown == ["'two.toml' is one argument too many. See 'gridstudio --help'."]
