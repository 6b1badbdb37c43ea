"""Every public call explains itself, and refuses a bad argument with an InputError naming it."""

import inspect
import re
import textwrap
from functools import cache

import gymnasium
import numpy as np
import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.api.check_result import CheckResult
from gridstudio.api.comparison import Comparison
from gridstudio.api.grade import Marks
from gridstudio.api.pictures import save_animation, save_picture
from gridstudio.api.rollout import Rollout
from gridstudio.api.train import Training

CLIFF = "cliff-walking"
METHODS = {
    Training: "advance explain export export_log picture rewind rollout save table to_frame",
    CheckResult: "differences picture to_frame wrong_decisions",
    Comparison: "curves export save_plot to_frame",
    Marks: "export to_frame",
    Rollout: "to_frame",
}
CALLS = {
    name: call
    for name in gridstudio.__all__
    if inspect.isfunction(call := getattr(gridstudio, name))
}
CALLS |= {"save_picture": save_picture, "save_animation": save_animation}
CALLS |= {
    f"{owner.__name__}.{name}": getattr(owner, name)
    for owner, names in METHODS.items()
    for name in names.split()
}


def arguments_of(call):
    return {
        name: each for name, each in inspect.signature(call).parameters.items() if name != "self"
    }


@pytest.mark.parametrize("name", CALLS)
def test_the_docstring_names_each_parameter_and_its_example_runs(name, tmp_path, monkeypatch, qapp):
    text, _, example = inspect.getdoc(CALLS[name]).partition("Example:\n")
    listed = text.partition("Parameters:\n")[2]
    for argument in arguments_of(CALLS[name]):
        assert re.search(rf"(?m)^    (\w+, )*{argument}(, \w+)*:", listed), argument
    assert example.strip()
    # A rule's source is read from its file.
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "example.py"
    script.write_text(textwrap.dedent(example), "utf-8")
    exec(compile(script.read_text("utf-8"), script, "exec"), {"gridstudio": gridstudio})


@gridstudio.rule
def counting(q, s, a, r, n=gridstudio.table()):
    n[s, a] += 1
    q[s, a] += (r - q[s, a]) / n[s, a]


def idle(q, s, a):
    q[s, a] = 0


def run():
    return gridstudio.train(CLIFF, "sarsa", episodes=2)


@cache
def comparison():
    return gridstudio.compare(CLIFF, ["sarsa"], episodes=2, runs=2, workers=1)


def written(write, name):
    write(name)
    return name


def assigned():
    return gridstudio.assign("1", ["a"], "week").folder


def agent_file():
    with open("mine.py", "w") as file:  # noqa: PTH123
        file.write("import gridstudio\n@gridstudio.rule\ndef idle(q, s, a):\n    q[s, a] = 0\n")
    return "mine.py"


# Arguments that work. Each in turn is then replaced by a bad one.
GOOD = {
    "assign": lambda: {"lesson": "1", "students": ["a"], "out": "week"},
    "grade": lambda: {"assignment": assigned(), "submissions": "week/key.csv"},
    "worksheet": lambda: {"world": CLIFF, "algorithm": "sarsa", "out": "a.pdf", "questions": 1},
    "Marks": lambda: {"self": gridstudio.grade(assigned(), "week/key.csv"), "path": "m.csv"},
    "Marks.to_frame": lambda: {"self": gridstudio.grade(assigned(), "week/key.csv")},
    "check": lambda: {"world": CLIFF, "table": gridstudio.solve(CLIFF).values},
    "compare": lambda: {"world": CLIFF, "algorithms": ["sarsa"], "episodes": 2, "runs": 2},
    "describe": lambda: {"algorithm": "sarsa"},
    "estimates": dict,
    "figure": lambda: {"name": "example-6.5"},
    "from_arrays": lambda: {"P": [[[0, 1], [1, 0]]], "R": [1, 2]},
    "from_env": lambda: {"env": "FrozenLake-v1", "check": False},
    "from_function": lambda: {
        "outcomes": lambda state, action: [(1.0, 1, 1.0, True)],
        "start": 0,
        "actions": ["go"],
    },
    "load": lambda: {"source": CLIFF},
    "load_agent": lambda: {"source": agent_file()},
    "make_env": lambda: {"world": CLIFF},
    "open_run": lambda: {"path": written(run().save, "run.gsrun")},
    "parameter": lambda: {"default": 0.5},
    "replay": lambda: {
        "world": CLIFF,
        "log": written(run().export_log, "log.csv"),
        "algorithm": "sarsa",
    },
    "rerun": lambda: {"path": written(run().export, "run")},
    "rule": lambda: {"function": idle},
    "save_world": lambda: {"world": CLIFF, "path": "a.toml"},
    "solve": lambda: {"world": CLIFF},
    "table": dict,
    "train": lambda: {"world": CLIFF, "algorithm": "sarsa", "episodes": 1},
    "tune": lambda: {"world": CLIFF, "algorithm": "sarsa", "steps": 100},
    "watch": lambda: {
        "env": gymnasium.make("FrozenLake-v1"),
        "q": lambda: np.zeros((16, 4)),
        "show": False,
    },
    "save_picture": lambda: {"source": run(), "path": "a.png"},
    "save_animation": lambda: {"run": run(), "path": "a.gif", "frames": 2},
    "Training.advance": lambda: {"self": run(), "episodes": 1},
    "Training.export": lambda: {"self": run(), "folder": "out"},
    "Training.export_log": lambda: {"self": run(), "path": "log.csv"},
    "Training.rewind": lambda: {"self": run(), "to": 1},
    "Training.save": lambda: {"self": run(), "path": "run.gsrun"},
    "Training.table": lambda: {"self": gridstudio.train(CLIFF, counting, steps=5), "name": "n"},
    "Training": lambda: {"self": run()},
    "CheckResult": lambda: {"self": gridstudio.check(CLIFF, run())},
    "Comparison.export": lambda: {"self": comparison(), "out": "out"},
    "Comparison": lambda: {"self": comparison()},
}
BAD = [
    object(),
    -7,
    float("nan"),
    1j,
    b"x",
    [object()],
    {"?": None},
    np.full((2, 3, 2), -0.5),
    "\0",
    "?/?",
]
# Of those, the ones that are no fault, by how they are written. A table to watch is read later.
FINE = dict.fromkeys(
    ["title", "help", "out", "folder", "from_function.name", "from_arrays.name"], ("'?/?'",)
)
FINE |= dict.fromkeys(["default", "low", "high", "start"], ("-7",))
FINE |= dict.fromkeys(["q", "v"], ("{", "[", "array"))
# Anything that is hashable is a state or an action.
FINE["from_function.start"] = ("",)
FINE["from_function.actions"] = ("b", "[", "{", "'?")


def called(name, arguments):
    first = [arguments.pop("function")] if "function" in arguments else []
    return CALLS[name](*first, **arguments)


CASES = [
    (name, argument)
    for name, call in CALLS.items()
    for argument, each in arguments_of(call).items()
    if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL) and name != "expectation"
]


@pytest.mark.parametrize(("name", "argument"), CASES)
def test_a_bad_argument_is_refused_by_name(name, argument, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    good, faults = (GOOD.get(name) or GOOD[name.partition(".")[0]])(), []
    needed = arguments_of(CALLS[name])[argument].default is inspect.Parameter.empty
    for bad in [*BAD, None] if needed else BAD:
        if repr(bad).startswith(FINE.get(f"{name}.{argument}", FINE.get(argument, ()))):
            continue
        try:
            called(name, good | {argument: bad})
        except InputError as error:
            # A name that is not found is quoted, which says as much.
            said = argument.lower().rstrip("s") in str(error).lower() or (
                isinstance(bad, str) and bad in str(error)
            )
            faults += [] if said else [f"{bad!r:.20}: {error}"]
        except Exception as error:
            faults.append(f"{bad!r:.20}: {error!r}")
        else:
            faults.append(f"{bad!r:.20} was taken")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", [name for name in CALLS if name in GOOD])
def test_an_unknown_argument_is_refused_by_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="quux"):
        called(name, GOOD[name]() | {"quux": 1})
