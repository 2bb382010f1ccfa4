"""Play craps roll by roll."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import prompt, say
from core.game.dice import Shooter
from core.game.narration import opening, sentence
from core.game.rules import Game, Score
from core.text.formatting import counted, money, percent
from core.text.parsing import parse_seed

_QUIT = ("q", "quit", "exit", "n", "no")


def add_arguments(parser: ArgumentParser) -> None:
    """Declare `--seed`, and the flags that change the game."""
    options.add_seed(parser)
    options.add_game(parser)


def run(arguments: Namespace) -> int:
    """Play until the player quits."""
    shooter = Shooter(parse_seed(arguments.seed))
    rules = options.game_from(arguments)
    if not rules.is_usual:
        say(f"You are playing {rules.title}.")
    score = Score()
    while True:
        game = Game(dice=shooter, game=rules)
        say(f"\n{opening(rules)}")
        while not game.over:
            if prompt(f"Chance of winning {percent(game.chance)}. Enter rolls, q quits: ").lower() in _QUIT:
                return 0
            throw = game.roll()
            say(f"  [{throw.dice.die1}] [{throw.dice.die2}]  {sentence(throw)}")
        score = score.after(game)
        say(
            f"{counted(score.games, 'game')}: {score.wins} won, {score.losses} lost, "
            f"{money(score.net_cents, sign=True)} at $1 a game."
        )
        if prompt("Play again? [Y/n] ").lower() in _QUIT:
            return 0
