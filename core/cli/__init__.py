"""The `craps` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence

from core.cli import analyze, compare, odds, play, replay, rolls, strategies
from core.cli.terminal import INTERRUPTED, ask
from core.errors import InputError
from core.text import MINUS

_COMMANDS = (play, analyze, odds, strategies, compare, rolls, replay)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="craps",
        description="Play craps, or analyze it. With no command, craps asks which.",
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _choose() -> str:
    print("Craps\n  play     one game at a time, roll by roll\n  analyze  many games, and what they come to")
    while True:
        answer = ask("Play or analyze? [p/a] ").lower()
        if answer in ("p", "play", "1"):
            return "play"
        if answer in ("a", "analyze", "analyse", "2"):
            return "analyze"
        if answer in ("q", "quit"):
            raise EOFError
        print("Type p to play, a to analyze or q to quit.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # argparse takes -1e6 for a flag; with a real minus sign it reaches the parser that says what is wrong.
    words = [
        re.sub(r"^-(?=[\d.$]|inf|nan)", MINUS, word) for word in (sys.argv[1:] if argv is None else argv)
    ]
    try:
        arguments = _parser().parse_args(words or [_choose()])
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"craps: {error}".replace(MINUS, "-"), file=sys.stderr)
        return 2
    except EOFError:
        print(file=sys.stderr)
        return 0
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has what it wanted. Python would otherwise complain as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
