"""Tell the story of one game in plain words, for the window and the terminal alike."""

from fractions import Fraction

from core.game.dice import SIDES
from core.game.game_rules import USUAL, Event, GameRules
from core.game.rules import Game, GameRoll, Scorecard, chance_of_winning
from core.text.formatting import counted, first_few, listed, percent

_LONGEST_FRACTION = 10**6  # a chance with a larger denominator is given only as a percentage
_SMALL_EDGE = Fraction(1, 20)


def _any_of(totals: tuple[int, ...]) -> str:
    """List totals as '7 or 11', or say 'nothing'."""
    return listed(totals, "or") if totals else "nothing"


def _with_article(total: int) -> str:
    """Write a total as 'a 7' or 'an 8'."""
    return f"an {total}" if total in (8, 11, 18) else f"a {total}"


def opening(game: GameRules = USUAL) -> str:
    """Say what the first roll of a game can do."""
    decided = f"On the first roll, {_any_of(game.wins_on)} wins; {_any_of(game.loses_on)} loses"
    if not game.points:
        return f"{decided}."
    return f"{decided}; any other total becomes your point."


def _chances(game: GameRules) -> str:
    """Say how often a game is won, and what that comes to at even money."""
    chance = chance_of_winning(game=game)
    if chance in (0, 1):
        return "You win every game." if chance else "You lose every game."
    if chance.denominator < _LONGEST_FRACTION:
        games = "game" if chance.numerator == 1 else "games"
        often = f"You win {chance.numerator} {games} in {chance.denominator}, or {percent(chance)}."
    else:
        often = f"You win {percent(chance)} of games."
    gain = 2 * chance - 1
    outcome = "gain" if gain > 0 else "lose"
    if not gain:
        outcome = "break even"
    elif abs(gain) < _SMALL_EDGE:
        outcome += " a little"
    return f"{often} A win pays what you bet, so in the long run you {outcome}."


def rules_text(game: GameRules = USUAL) -> tuple[tuple[str, str], ...]:
    """Return a game's rules as headings, each with its paragraph."""
    dice = "two dice" if game.sides == SIDES else f"two {game.sides}-sided dice"
    text = [("The come-out", f"You roll {dice} and add them up. The first roll of a game is the come-out.")]
    if game.wins_on:
        text.append(("A natural wins", f"Roll {_any_of(game.wins_on)} on the come-out and you win at once."))
    if game.loses_on:
        text.append(("Craps loses", f"Roll {_any_of(game.loses_on)} on the come-out and you lose at once."))
    if game.points:
        with_a_point = (
            f"Roll {_any_of(game.points)} and you keep rolling. You win if the point comes again before "
            f"{_with_article(game.out)}, and lose if the {game.out} comes first. No other total matters."
        )
        text.append(("Anything else is your point", with_a_point))
    text.append(("Your chances", _chances(game)))
    return tuple(text)


RULES = rules_text()

_SENTENCES = {
    Event.NATURAL: "You rolled {total}, a natural on the come-out, so you win.",
    Event.CRAPS: "You rolled {total}, which is craps on the come-out, so you lose.",
    Event.POINT_SET: "You rolled {total}, so that is your point: roll {total} again before {out} to win.",
    Event.POINT_MADE: "You rolled {total} and made your point before {out}, so you win.",
    Event.SEVEN_OUT: "You rolled {total} before your point of {point}, {ending}, so you lose.",
    Event.OTHER: "You rolled {total}, which decides nothing: you still need {point} before {out}.",
}


def sentence(roll: GameRoll) -> str:
    """Say what a roll did to the game."""
    out = roll.rules.out
    ending = "a seven-out" if out == USUAL.out else "which is the out"
    return _SENTENCES[roll.event].format(
        total=roll.total, point=roll.point, out=_with_article(out), ending=ending
    )


def headline(game: Game) -> str:
    """Say in a few words how the game stands."""
    if game.over:
        return "You won!" if game.won else "You lost"
    return f"The point is {game.point}" if game.point else "The come-out roll"


def announcement(roll: GameRoll) -> str:
    """Say a roll's faces and what it did, for someone who cannot see the dice."""
    return f"{roll.dice.die1} and {roll.dice.die2}. {sentence(roll)}"


def unfair_note(card: Scorecard) -> str:
    """Say how many of a scorecard's games used unfair dice or other rules, and which. It may be empty."""
    if not card.unfair_games:
        return ""
    return f"Includes {counted(card.unfair_games, 'game')} with {listed(first_few(card.unfair_dice, 2))}."
