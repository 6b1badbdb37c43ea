"""Set Grid Studio up in .venv, then open it: python3 start.py [WORLD]. Or test it: --test.

The syntax is also Python 2.7's, without annotations or f-strings, so that an old Python gets as
far as saying that it is too old.
"""

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "Grid Studio needs Python 3.11 or newer, and this is Python {}.{}.\n"
        "Install a newer one from python.org, and run start.py with it.".format(*sys.version_info)
    )

import csv
import functools
import hashlib
import json
import os
import platform
import shutil
import signal
import subprocess
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Where .venv was made and, once an installation has finished, what went into it.
RECEIPT = VENV / "gridstudio.json"
# What Qt needs and a bare Debian or Ubuntu lacks.
QT_PACKAGES = """
    libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0
    libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
"""
FONTS = {"en": "fonts-dejavu-core", "zh": "fonts-wqy-microhei"}
# A third party's learner, for the tests. It pins an old numpy, but runs on ours.
PEER = "bettermdptools==0.9.0"


def say(text):
    sys.stderr.write(text + "\n")
    sys.stderr.flush()


def succeeds(*command):
    """Run a command in view of the user. One that cannot be started has failed."""
    try:
        return subprocess.call(command, cwd=ROOT) == 0
    except OSError:
        return False


def output(*command):
    """What a command prints, or nothing if it fails."""
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, errors="replace")
    except (OSError, subprocess.CalledProcessError):
        return ""


def missing_system_packages(testing):
    """The Debian packages that are needed and absent. None on other systems."""
    if not shutil.which("apt-get"):
        return []
    # A package can also be there under a newer name that provides the old one.
    listing = output("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n")
    lines = [line for line in listing.splitlines() if line.startswith("installed")]
    present = set(" ".join(lines).replace(",", " ").split())
    wanted = QT_PACKAGES.split()
    if not find_spec("ensurepip"):
        wanted.append("python{}.{}-venv".format(*sys.version_info))
    if testing:
        wanted += ["poppler-utils", FONTS["en"], FONTS["zh"]]
    return [name for name in wanted if name not in present]


def install_system_packages(testing):
    """Try to, and go on in any case: Qt may well run without them, and the commands do."""
    missing = missing_system_packages(testing)
    if not missing:
        return
    # A font is never the reason to ask for a password.
    fonts = [
        font
        for language, font in FONTS.items()
        if font not in missing and not output("fc-list", ":lang=" + language)
    ]
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    install = apt + ["install", "-y", "-qq", "--no-install-recommends"]
    say("These system packages will be installed: " + " ".join(missing + fonts))
    if "sudo" in apt:
        say("That needs sudo, which may ask for your password. Ctrl+C goes on without them.")
    try:
        # One stale source fails the update, and seldom the installation.
        allowed = "sudo" not in apt or succeeds("sudo", "true")
        if allowed:
            succeeds(*(apt + ["update", "-qq"]))
        if not (allowed and succeeds(*(install + missing))):
            say("They were not installed. Going on without them.")
        elif fonts and not succeeds(*(install + fonts)):
            say("Going on without the fonts.")
    except KeyboardInterrupt:
        say("Going on without them.")


def read_receipt():
    try:
        return json.loads(RECEIPT.read_bytes())
    except (OSError, ValueError):
        return {}


def write_receipt(**contents):
    RECEIPT.write_text(json.dumps(dict(contents, folder=str(ROOT))))


def reason_to_remake(receipt):
    """Why an existing .venv cannot be mended in place, or None if it can."""
    version = output(PYTHON, "-c", "import sys; sys.version_info >= (3, 11) and print(sys.version)")
    if not version:
        return "its Python is gone or too old"
    if receipt.get("folder", str(ROOT)) != str(ROOT):
        return "the folder has been moved"
    # The first Python may have been one for which some package is not made.
    if receipt and "packages" not in receipt and version.strip() != sys.version:
        return "it was begun with another Python"
    return None


def make_venv():
    if Path(sys.prefix).resolve() == VENV:
        sys.exit("Run start.py with a Python outside .venv, which cannot replace itself.")
    if not succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV):
        sys.exit("Could not make .venv. Is this folder one that you may write to?")
    write_receipt()


def installed_packages():
    """The folder of metadata of each package in .venv."""
    pattern = "Lib/site-packages" if os.name == "nt" else "lib/python*/site-packages"
    return sorted(VENV.glob(pattern + "/*.dist-info"))


def damaged_packages():
    """Those of `installed_packages` that lack some of their files."""
    # Listing each folder once is much quicker than asking for each file, above all on Windows.
    names_in = functools.cache(lambda folder: set(os.listdir(folder)))  # noqa: PTH208

    def exists(path):
        folder, _, name = path.rpartition("/")
        return name in names_in(folder) or Path(path).exists()

    def is_whole(package):
        try:
            rows = csv.reader((package / "RECORD").read_text("utf-8").splitlines())
            site = str(package.parent) + "/"
            files = [site + row[0] for row in rows if row and not row[0].endswith(".pyc")]
            return bool(files) and all(map(exists, files))
        except (OSError, ValueError):
            return False

    return [package for package in installed_packages() if not is_whole(package)]


def install_packages(testing):
    # Without its metadata, pip takes a package for missing, and writes over what is left of it.
    for package in damaged_packages():
        shutil.rmtree(package)
    has_pip = any(package.name.startswith("pip-") for package in installed_packages())
    if not (has_pip or output(PYTHON, "-m", "ensurepip", "--default-pip")):
        sys.exit("This Python cannot install pip. On Debian and Ubuntu, it needs python3-venv.")
    # Building numba or Qt from source would take long, and then fail.
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    pip.append("--only-binary=:all:")
    steps = [["-e", "."]]
    if testing:
        steps = [["-e", ".[test]"], ["--no-deps", "--ignore-requires-python", PEER]]
    if not all(succeeds(*(pip + step)) for step in steps):
        sys.exit(
            "The installation did not finish: pip says why above. Run start.py again to go on.\n"
            "It needs the internet, and a 64-bit Python from 3.11 to {}.".format(newest_python())
        )


def newest_python():
    """The last version for which the numba that pyproject.toml allows is made."""
    return "3.13" if (sys.platform, platform.machine()) == ("darwin", "x86_64") else "3.14"


def set_up(testing):
    """Make or mend .venv. When it is whole and up to date, this is quick and needs no network."""
    receipt = read_receipt()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    reason = reason_to_remake(receipt)
    if (
        not reason
        and receipt.get("project") == project
        and (receipt["testing"] or not testing)
        and set(receipt["packages"]) <= {package.name for package in installed_packages()}
        and not damaged_packages()
    ):
        return
    install_system_packages(testing)
    if reason:
        if VENV.exists():
            say("Making .venv anew, as {}. Add any packages of your own again.".format(reason))
        make_venv()
    say("Installing Grid Studio in .venv. This takes a minute or two.")
    install_packages(testing)
    packages = [package.name for package in installed_packages()]
    write_receipt(project=project, testing=testing, packages=packages)


def main(arguments):
    testing = arguments[:1] == ["--test"]
    try:
        set_up(testing)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run start.py again to go on.")
    except OSError as error:
        sys.exit("Could not set up .venv: {}".format(error))
    # Ctrl+C reaches the app too, which must have the time to keep the user's work.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "2"] + arguments[1:], cwd=ROOT)
    status = subprocess.call([PYTHON, "-m", "gridstudio"] + arguments)
    missing = missing_system_packages(testing) if status else []
    if missing:
        say("If Qt could not start, run: sudo apt-get install " + " ".join(missing))
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
