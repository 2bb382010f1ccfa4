"""The `craps` command, which offers the program to a terminal or a script.

Each command is a module with two functions: `add_arguments` declares its flags, and `run` carries it out and
returns the exit status. The module's docstring is the command's help, so users read it. `options` holds the
flags that commands share, and `terminal` does all reading and writing.

A command imports what is slow to load inside `run`, so that the other commands do not wait for it.
"""

import argparse
import gc
import os
import re
import sys
from collections.abc import Sequence

# More threads would only spin. NumPy reads this as it loads, so it comes before any import that needs NumPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from core.cli import analyze, check, compare, exact, odds, plan, play, replay, rolls, search, strategies, trip
from core.cli.terminal import BAD_INPUT, FAILED, INTERRUPTED, ReaderGone, complain, prompt, say, speak_utf8
from core.rolls.reader.questions import Question
from core.text.errors import InputError, RunFailed
from core.text.export import json_text
from core.text.formatting import MINUS
from core.version import VERSION

_COMMANDS = (play, analyze, check, odds, strategies, compare, exact, plan, trip, search, rolls, replay)
_READ_SYSTEMS = (strategies, compare, exact, trip, search, replay)
_NEGATIVE_SIGN = re.compile(r"^-(?=[\d.$]|inf|nan)")


def _parser() -> argparse.ArgumentParser:
    """Build the parser, with a subcommand for each module in _COMMANDS."""
    parser = argparse.ArgumentParser(
        prog="craps",
        description="Play craps, or analyze it. With no command, craps asks which.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"craps {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, reads_systems=module in _READ_SYSTEMS)
    return parser


def _choose() -> str:
    """Ask whether to play or analyze, and return that command's name. Quitting raises EOFError."""
    say("Craps\n  play     one game at a time, roll by roll\n  analyze  many games, and what they come to")
    while True:
        answer = prompt("Play or analyze? [p/a] ").lower()
        if answer in ("p", "play", "1"):
            return "play"
        if answer in ("a", "analyze", "analyse", "2"):
            return "analyze"
        if answer in ("q", "quit"):
            raise EOFError
        say("Type p to play, a to analyze or q to quit.")


def _upgrade_systems() -> None:
    # The other commands do not wait for these imports.
    from core.store.home import Home
    from core.store.upgrade import upgrade_systems

    upgrade_systems(Home(tell=complain))


def _run(arguments: argparse.Namespace) -> int:
    """Carry out a command. With `--json`, a question about a log is also printed for a program to read."""
    try:
        status: int = arguments.run(arguments)
    except Question as question:
        if getattr(arguments, "json", False):
            say(json_text(question.as_json()))
        raise
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    speak_utf8()
    gc.set_threshold(100_000)  # a long log or replay makes millions of objects, and no cycles
    # argparse takes -1e6 for a flag; with a real minus sign it reaches the parser that says what is wrong.
    typed = sys.argv[1:] if argv is None else argv
    words = [_NEGATIVE_SIGN.sub(MINUS, word) for word in typed]
    try:
        arguments = _parser().parse_args(words or [_choose()])
        if arguments.reads_systems:
            _upgrade_systems()
        status = _run(arguments)
    except InputError as error:
        complain(error)
        return BAD_INPUT
    except RunFailed as error:
        complain(error)
        return FAILED
    except EOFError:
        print(file=sys.stderr)
        return 0
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except ReaderGone:
        return 0
    return status
