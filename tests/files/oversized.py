"""Files just past, and far past, each limit, and a process with little memory that opens them."""

import json
import subprocess
import sys

from PIL import Image

from gridstudio.core.limits import MAX_FILE_BYTES, MAX_SIDE

OVER = MAX_SIDE + 1
NEARLY_FULL = MAX_FILE_BYTES - 100

OPEN_UNDER_A_CAP = """
import json, resource, sys, time
from gridstudio.core.errors import LimitError
from gridstudio import load

in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 400 * 2**20, resource.RLIM_INFINITY))
began = time.perf_counter()
try:
    load(sys.argv[1]).to_mdp()
except LimitError as error:
    print(json.dumps([str(error), time.perf_counter() - began]))
"""


def _text(make):
    return lambda path: path.write_text(make())


def _sparse(path):
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)


def _world(block, rules=""):
    return f"format = 1\nmap = '''\n{block}'''\n[rules]\n{rules}"


def _wide_table():
    rows = "".join(f"s{index},a{index},s{index + 1},1,0\n" for index in range(9000))
    return f"state,action,next_state,probability,reward\n{rows}"


# By file name: how to write it, and words of the refusal.
CASES = {
    "bytes.txt": (_sparse, "64 MB"),
    "square.txt": (_text(lambda: ("." * OVER + "\n") * OVER), "2048 x 2048"),
    "one-line.txt": (_text(lambda: "#" * NEARLY_FULL), "2048 x 2048"),
    "many-lines.txt": (_text(lambda: "#\n" * (NEARLY_FULL // 2)), "2048 x 2048"),
    "spaced.txt": (_text(lambda: ("0 " * OVER + "\n") * OVER), "2048 x 2048"),
    "tall.csv": (_text(lambda: ("0," * MAX_SIDE + "\n") * OVER), "2048 x 2048"),
    "one-line.csv": (_text(lambda: "0," * (NEARLY_FULL // 2)), "2048 x 2048"),
    "rows.json": (_text(lambda: json.dumps([[0] * MAX_SIDE] * OVER)), "2048 x 2048"),
    "header.map": (_text(lambda: "type octile\nheight 99999\nwidth 99999\nmap\n."), "2048 x 2048"),
    "square.toml": (_text(lambda: _world(("." * OVER + "\n") * OVER)), "2048 x 2048"),
    "flowers.txt": (_text(lambda: "S" + "*" * 30), "states"),
    "outcomes.toml": (
        _text(lambda: _world(("." * 1100 + "\n") * 1100, 'moves="king"\nslip=0.1\nslip_to="any"')),
        "outcomes",
    ),
    "table.csv": (_text(_wide_table), "outcomes"),
    "pixels.png": (lambda path: Image.new("1", (9000, 9000)).save(path), "pixels"),
}


def refusal(name, folder):
    """The message with which the case is refused, and the seconds that took."""
    path = folder / name
    CASES[name][0](path)
    command = [sys.executable, "-c", OPEN_UNDER_A_CAP, path]
    answer = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    path.unlink()
    return json.loads(answer)
