"""Play craps roll by roll."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import ask, say
from core.dice import random_rolls
from core.game import Game, Score
from core.narration import OPENING, sentence
from core.text import counted, money, percent
from core.typed import parse_seed

_QUIT = ("q", "quit", "exit", "n", "no")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_seed(parser)


def run(arguments: Namespace) -> int:
    dice, score = random_rolls(parse_seed(arguments.seed)), Score()
    while True:
        game = Game(dice=dice)
        say(f"\n{OPENING}")
        while not game.over:
            if ask(f"Chance of winning {percent(game.chance)}. Enter rolls, q quits: ").lower() in _QUIT:
                return 0
            throw = game.roll()
            say(f"  [{throw.dice.die1}] [{throw.dice.die2}]  {sentence(throw)}")
        score = score.after(game)
        say(
            f"{counted(score.games, 'game')}: {score.wins} won, {score.losses} lost, "
            f"{money(score.net_cents, sign=True)} at $1 a game."
        )
        if ask("Play again? [Y/n] ").lower() in _QUIT:
            return 0
