"""Set Grid Studio up in .venv, then open it: python3 .start.py [WORLD]. Or test it: --test."""

import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What Qt needs and a bare Debian or Ubuntu lacks, with fonts for English and Chinese.
DEBIAN = """
    libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0
    libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 fonts-dejavu-core
"""
CHINESE_FONT = "fonts-wqy-microhei"
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check")
# A third party's learner, for the tests. It pins an old numpy, but runs on ours.
PEER = "bettermdptools==0.9.0"


def run(*command: object) -> None:
    if status := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(status)


def output(*command: str) -> str:
    found = shutil.which(command[0])
    return subprocess.run(command, capture_output=True, text=True).stdout if found else ""


def install_system_packages(testing: bool) -> None:
    if not shutil.which("apt-get"):
        return
    # A package can also be there under a newer name that provides the old one.
    listing = output("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n")
    lines = [line for line in listing.splitlines() if line.startswith("installed")]
    present = set(" ".join(lines).replace(",", " ").split())
    wanted = DEBIAN.split() + ["poppler-utils"] * testing
    wanted += [] if output("fc-list", ":lang=zh") else [CHINESE_FONT]
    wanted += [] if find_spec("ensurepip") else ["python3-venv"]
    if missing := [name for name in wanted if name not in present]:
        print("Installing system packages:", *missing, flush=True)
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        run(*sudo, "apt-get", "update", "-qq")
        run(*sudo, "apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)


def install(testing: bool) -> None:
    """Only when pyproject.toml has changed, so that later starts are quick."""
    target = ".[test]" if testing else "."
    stamp = (
        VENV / hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + target.encode()).hexdigest()
    )
    if stamp.exists():
        return
    install_system_packages(testing)
    print("Installing Grid Studio in .venv. This takes a minute or two.", flush=True)
    run(sys.executable, "-m", "venv", VENV)
    run(*PIP_INSTALL, "-e", target)
    if testing:
        run(*PIP_INSTALL, "--no-deps", "--ignore-requires-python", PEER)
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before anything is checked
        sys.exit("Grid Studio needs Python 3.11 or newer.")
    if arguments[:1] == ["--test"]:
        install(testing=True)
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "2", *arguments[1:]], cwd=ROOT)
    install(testing=False)
    return subprocess.call([PYTHON, "-m", "gridstudio", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
