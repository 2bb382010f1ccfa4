"""Play's tally and its latest game, saved after every roll."""

from typing import Any

from core.game.dice import Shooter, given_roll
from core.game.game_rules import USUAL, GameRules
from core.game.rules import Game, Score, Scorecard
from core.store.home import Home
from core.store.slot import Slot


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value <= 2**60:
        raise ValueError("not a count")
    return value


def _names(value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise ValueError("not a list of dice")
    return value


def _card_of(state: dict[str, Any]) -> Scorecard:
    """Rebuild the scorecard, and raise an error if its counts disagree."""
    score = Score(_count(state["wins"]), _count(state["losses"]))
    card = Scorecard(score, _count(state["unfair_games"]), tuple(_names(state["unfair_dice"])))
    if card.unfair_games > score.games or bool(card.unfair_games) != bool(card.unfair_dice):
        raise ValueError("the counts disagree")
    return card


def _game_of(rolls: list[list[int]], shooter: Shooter, rules: GameRules) -> Game:
    """Rebuild a game by playing its stored rolls again."""
    game = Game(dice=shooter, game=rules)
    for faces in rolls:
        die1, die2 = faces
        roll = given_roll(die1, die2, rules.sides)
        if roll is None:
            raise ValueError("a roll without faces")
        game.roll(*roll)
    return game


class SavedTally:
    """Play's scorecard and latest game. Each change is saved when its method returns.

    The scorecard names the rules of any games that were not the usual one. A saved game is taken up again
    only under the rules by which it was played.
    """

    def __init__(self, home: Home, shooter: Shooter, game: GameRules = USUAL) -> None:
        self._home = home
        self.card, self.game = Scorecard(), Game(dice=shooter, game=game)
        self._shooter = shooter
        self._unfair_dice: list[str] = []  # those that have thrown in this game
        self._slot = Slot(home, "tally", self._load)

    def _load(self, name: str) -> None:
        if saved := self._home.read(name, "tally", self._build):
            self.card, self.game, self._unfair_dice = saved

    def _build(self, state: dict[str, Any]) -> tuple[Scorecard, Game, list[str]]:
        game = state["game"]
        if GameRules.of_json(game.get("rules")) != self.game.rules:
            return _card_of(state), self.game, []
        return (
            _card_of(state),
            _game_of(game["rolls"], self._shooter, self.game.rules),
            _names(game["unfair_dice"]),
        )

    def roll(self, *, chosen: bool = False) -> None:
        """Throw once, and count the game if that ends it. `chosen` says that the user picked this roll."""
        self.game.roll()
        if chosen:
            self._note_unfair("rolls that you chose")
        elif not self._shooter.dice.fair:
            self._note_unfair(self._shooter.dice.title)
        if not self.game.rules.is_usual:
            self._note_unfair(f"other rules ({self.game.rules.title})")
        self.card = self.card.after(self.game, self._unfair_dice)
        self._save()

    def _note_unfair(self, dice: str) -> None:
        if dice not in self._unfair_dice:
            self._unfair_dice.append(dice)

    def new_game(self, shooter: Shooter, game: GameRules | None = None) -> None:
        """Start again from the come-out, under the rules of `game`, or under the same rules for None."""
        self.game = Game(dice=shooter, game=game or self.game.rules)
        self._shooter = shooter
        self._unfair_dice = []
        self._save()

    def use_card(self, card: Scorecard) -> None:
        """Replace the tally, and leave the game as it stands."""
        self.card = card
        self._save()

    def _save(self) -> None:
        self._home.save("tally", self._write)

    def _write(self) -> None:
        state = {
            "wins": self.card.score.wins,
            "losses": self.card.score.losses,
            "unfair_games": self.card.unfair_games,
            "unfair_dice": self.card.unfair_dice,
            "game": {
                "rules": self.game.rules.as_json(),
                "rolls": [roll.dice for roll in self.game.rolls],
                "unfair_dice": self._unfair_dice,
            },
        }
        self._slot.write(state)

    def close(self) -> None:
        """Release the file, so that another window can have it."""
        self._slot.close()
