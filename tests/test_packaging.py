"""A wheel has everything, and works far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that building neither litters the checkout nor picks up an old build."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("gridstudio", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    run(sys.executable, "-c", build, cwd=source)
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
