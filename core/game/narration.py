"""Tell the story of one game in plain words, for the window and the terminal alike."""

from core.game.dice import TOTALS
from core.game.rules import Event, Game, GameRoll, Scorecard, chance_of_winning, event_of
from core.text.formatting import counted, listed, percent


def _come_out(event: Event) -> str:
    """List the totals that have this meaning on the come-out, as '7 or 11'."""
    return listed([t for t in TOTALS if event_of(None, t) is event], "or")


OPENING = (
    f"On the first roll, {_come_out(Event.NATURAL)} wins; {_come_out(Event.CRAPS)} loses; "
    "any other total becomes your point."
)

RULES = (
    ("The come-out", "You roll two dice and add them up. The first roll of a game is the come-out."),
    ("A natural wins", f"Roll {_come_out(Event.NATURAL)} on the come-out and you win at once."),
    ("Craps loses", f"Roll {_come_out(Event.CRAPS)} on the come-out and you lose at once."),
    (
        "Anything else is your point",
        f"Roll {_come_out(Event.POINT_SET)} and you keep rolling. You win if the point comes again "
        "before a 7, and lose if the 7 comes first. No other total matters.",
    ),
    (
        "Your chances",
        f"You win {chance_of_winning().numerator} games in {chance_of_winning().denominator}, or "
        f"{percent(chance_of_winning())}. A win pays what you bet, so in the long run you lose a little.",
    ),
)

_SENTENCES = {
    Event.NATURAL: "You rolled {total}, a natural on the come-out, so you win.",
    Event.CRAPS: "You rolled {total}, which is craps on the come-out, so you lose.",
    Event.POINT_SET: "You rolled {total}, so that is your point: roll {total} again before a 7 to win.",
    Event.POINT_MADE: "You rolled {total} and made your point before a 7, so you win.",
    Event.SEVEN_OUT: "You rolled 7 before your point of {point}, a seven-out, so you lose.",
    Event.OTHER: "You rolled {total}, which decides nothing: you still need {point} before a 7.",
}


def sentence(roll: GameRoll) -> str:
    """Say what a roll did to the game."""
    return _SENTENCES[roll.event].format(total=roll.total, point=roll.point)


def headline(game: Game) -> str:
    """Say in a few words how the game stands."""
    if game.over:
        return "You won!" if game.won else "You lost"
    return f"The point is {game.point}" if game.point else "The come-out roll"


def announcement(roll: GameRoll) -> str:
    """Say a roll's faces and what it did, for someone who cannot see the dice."""
    return f"{roll.dice.die1} and {roll.dice.die2}. {sentence(roll)}"


def unfair_note(card: Scorecard) -> str:
    """Say how many of a scorecard's games used unfair dice, and which. It is empty if none did."""
    if not card.unfair_games:
        return ""
    named = list(card.unfair_dice[:2])
    if len(card.unfair_dice) > len(named):
        named.append(f"{len(card.unfair_dice) - len(named)} more")
    return f"Includes {counted(card.unfair_games, 'game')} with {listed(named)}."
