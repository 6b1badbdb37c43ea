"""A wheel has everything, and works far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def run(*words, stderr=subprocess.PIPE, **options):
    options |= {"stdout": subprocess.PIPE, "stderr": stderr, "errors": "replace"}
    done = subprocess.run(list(map(str, words)), **options)
    assert done.returncode == 0, done.stderr or done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that building neither litters the checkout nor picks up an old build."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("gridstudio", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    # A new subpackage or folder of resources needs no line in pyproject.toml.
    for name in ("gridstudio/new/newer/__init__.py", "resources/new/newer/world.toml"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).touch()
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    usual = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    printed = run(sys.executable, "-c", build, cwd=source, env=usual, stderr=subprocess.STDOUT)
    assert not re.findall(r"(?im)^.*(?:warning:|deprecated).*", printed)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_every_source_file_and_resource(source, wheel):
    files = [path for name in ("gridstudio", "resources") for path in (source / name).rglob("*")]
    names = {path.relative_to(source).as_posix() for path in files if path.is_file()}
    expected = {name if name.startswith("gridstudio/") else f"gridstudio/{name}" for name in names}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_installed_elsewhere_it_solves_and_trains(wheel, tmp_path):
    target = tmp_path / "site"
    installer = [sys.executable, "-m", "pip", "install"]
    if not find_spec("pip"):
        installer = ["uv", "pip", "install", "--no-cache", "--python", sys.executable]
    run(*installer, "--no-deps", "--no-index", "--target", target, wheel)
    elsewhere = {"PYTHONPATH": str(target), "GRIDSTUDIO_CACHE": str(tmp_path / "cache")}
    options = {"cwd": tmp_path, "env": os.environ | elsewhere}
    where = "from gridstudio.files.resources import resource_folder; print(resource_folder())"
    assert Path(run(sys.executable, "-c", where, **options).strip()).is_relative_to(target)
    script = next(target.glob("[bS]*/gridstudio*"))
    solved = json.loads(run(script, "solve", "cliff-walking", "--json", **options))
    assert solved["start_value"] == -13
    line = "train cliff-walking --suggested --episodes 500 --out out --json"
    assert json.loads(run(script, *line.split(), **options))["greedy_return"] == -13
    assert (tmp_path / "out" / "q.csv").is_file()


@pytest.mark.parametrize(
    ("name", "system", "machine", "python", "allowed", "refused"),
    [
        ("PySide6-Essentials", "win32", "AMD64", "3.13", "6.9.3", "6.10.0"),
        ("PySide6-Essentials", "win32", "AMD64", "3.14", "6.12.1", "6.11.0"),
        ("numba", "darwin", "x86_64", "3.13", "0.62.1", "0.63.0"),
        ("numba", "darwin", "arm64", "3.14", "0.68.1", "1.0"),
    ],
)
def test_each_system_gets_releases_that_run_on_it(name, system, machine, python, allowed, refused):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    versions = [allowed, refused]
    for each in map(Requirement, project["dependencies"]):
        if each.name == name and (not each.marker or each.marker.evaluate(there)):
            versions = list(each.specifier.filter(versions))
    assert versions == [allowed]
