"""`gridstudio`: finds the command, and turns whatever goes wrong into one clear message."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from gridstudio.cli.algorithm_options import add_agents_parameters
from gridstudio.cli.output import stray_prints_aside
from gridstudio.cli.streams import guarded_streams
from gridstudio.cli.world_options import name_encodings
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean
from gridstudio.core.version import VERSION

# Each is the module of that name here, with `configure(parser)` and `run(args)`.
COMMANDS = {
    "list": "list the presets and the algorithms",
    "solve": "find the exact optimum or a policy's values, or run a planner",
    "train": "let an algorithm learn a world",
    "tune": "say why an algorithm does not learn, and find settings that do",
    "compare": "run algorithms over many seeds, with error bars",
    "figure": "make one of the book's figures",
    "replay": "feed a log of steps to a learner, and check the log's values",
    "check": "judge your own V table, Q table or policy, and name its mistake",
    "picture": "draw a world, its values or a run, with no window",
    "worksheet": "make an exercise sheet and its answers",
    "assign": "give each student their own variant of a lesson, as homework",
    "grade": "mark the homework, and name each student's mistakes",
    "new": "generate a world",
    "rerun": "write an export's files again from its run.toml",
}
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.color = False  # Python 3.14 colours the help, and we print control codes as text

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def main(arguments: Sequence[str] | None = None) -> int:
    with guarded_streams():
        return _main(arguments)


def _main(arguments: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None and words and words[0] in COMMANDS:
        # Loading numba makes many lasting objects, which the collector need not comb through,
        # either again and again or on the way out.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        with stray_prints_aside("--json" in words and not {"-h", "--help"} & {*words}):
            status = _run(words)
        print(end="", flush=True)
    except InputError as error:
        print(f"gridstudio: {error}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("gridstudio: There is not enough memory for this.", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt as stop:
        from gridstudio.core.watchdog import where_stuck

        print(f"gridstudio: Interrupted. {where_stuck(stop)}".rstrip(), file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    return status


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else None
    parser = _parser(name)
    command = import_module(f"gridstudio.cli.{name or 'window'}")
    command.configure(parser)
    if name is None:
        _check_not_a_command(arguments)
    add_agents_parameters(parser, arguments)
    try:
        args, unknown = parser.parse_known_args(_with_signs_attached(arguments))
    except SystemExit:  # after --help or --version
        return 0
    if unknown:
        _refuse(parser, unknown)
    name_encodings(args)
    status: int = command.run(args)
    return status


def _parser(name: str | None) -> _Parser:
    if name:
        summary = f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}."
        return _Parser(prog=f"gridstudio {name}", description=summary, allow_abbrev=False)
    commands = "".join(f"\n  {name:11}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="gridstudio",
        usage="gridstudio [WORLD] [options]    open the window\n       gridstudio COMMAND ...",
        description=f"See and understand tabular reinforcement learning.\n\ncommands:{commands}",
        epilog="For a command's own options: gridstudio COMMAND --help",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"gridstudio {VERSION}")
    return parser


def _check_not_a_command(arguments: list[str]) -> None:
    """Refuse a first word that is no file, and is nearer to a command than to any preset."""
    if not arguments or not arguments[0].isalpha() or os.path.lexists(arguments[0]):
        return
    from difflib import get_close_matches

    from gridstudio.files.worlds.presets import PRESETS

    word = arguments[0]
    nearest = get_close_matches(word.lower(), [*COMMANDS, *PRESETS], n=1)
    more_words = len(arguments) > 1 and not arguments[1].startswith("-")
    if nearest[0] in COMMANDS if nearest else more_words:
        raise InputError(f"There is no command '{word}'. {did_you_mean(word, list(COMMANDS))}")


def _with_signs_attached(arguments: list[str]) -> list[str]:
    """Join a value such as -1e3 or -1,2 to its flag with "=", or argparse takes it for a flag."""
    joined: list[str] = []
    for word in arguments:
        negative = word[:1] == "-" and word[1:].lstrip(".")[:1].isdigit()
        if negative and joined and joined[-1].startswith("--") and "=" not in joined[-1]:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _refuse(parser: _Parser, unknown: list[str]) -> NoReturn:
    from difflib import get_close_matches

    word = next((word for word in unknown if word.startswith("-")), None)
    if word is None:
        parser.error(f"'{unknown[0]}' is one argument too many")
    flag = word.partition("=")[0]
    from gridstudio.world.rules import RULES

    flags = list(parser._option_string_actions)
    rule = flag.lstrip("-").replace("-", "_")
    if "--set" in flags and any(rule == each.name for each in RULES):
        raise InputError(f"There is no option {flag}. Did you mean '--set {rule}=VALUE'?")
    if get_close_matches(flag.lower(), flags, n=1, cutoff=0.7):
        raise InputError(f"There is no option {flag}. {did_you_mean(flag, flags)}")
    parser.error(f"there is no option {flag}")
