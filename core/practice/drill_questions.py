"""Make the questions of the payout drill, and have the engine answer them.

No payout is stated here. A question is played out at a real seat, and its answer is what that seat is paid.
Money is in cents.
"""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from core.game.dice import ROLLS, Roll
from core.game.rules import points
from core.stats.arithmetic import rounded_up
from core.table.bets import VIG, bets_of
from core.table.definition import Bet, Result, depends_on_faces, proper_step, spoken, title
from core.table.house_rules import HouseRules
from core.table.names import IllegalBet
from core.table.seat import Seat
from core.text.formatting import DOLLAR, money, percent

# The stake on each of these kinds of bet is shared between several one-roll bets.
_SPLIT_KINDS = ("horn", "horn high", "world", "c and e")
# Each topic lists the kinds of bet that it asks about.
TOPICS = {
    "Place bets": ("place",),
    "Odds": ("pass odds", "dont pass odds"),
    "Buy and lay": ("buy", "lay"),
    "The field": ("field",),
    "Hardways": ("hard",),
    "One-roll bets": (
        "any seven",
        "any craps",
        "two",
        "three",
        "eleven",
        "twelve",
        "hop",
        "low dice",
        "high dice",
    ),
    "Horn, world, C and E": _SPLIT_KINDS,
}

_DEEP_POCKETS = 10**12  # so that the rail never limits a question
_MULTIPLES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)  # of the least proper stake, as players bet
_IMPROPER_SHARE = 0.2  # of the stakes, which are a few dollars off a proper one
_CHIP = 5 * DOLLAR


class Question(NamedTuple):
    """A question is a stake on a bet, the table's point, and a roll that wins the bet."""

    bet: str
    stake: int
    point: int
    roll: Roll


def paid(rules: HouseRules, question: Question) -> int | None:
    """Play a question out and return what it wins, or None if this table would not take or pay the bet."""
    bet = bets_of(rules).get(question.bet)
    if not bet or question.point not in points(crapless=rules.crapless):
        return None
    seat = _seat_for(rules, bet, question.point)
    try:
        seat.bet(bet.name, question.stake)
    except IllegalBet:
        return None
    for result in seat.roll(question.roll).results:
        if result.bet == bet.name and result.result == "won":
            return result.gain_cents
    return None


def _seat_for(rules: HouseRules, bet: Bet, point: int) -> Seat:
    """Return a seat with this point on. If the bet is odds, the largest flat bet stands ready for it."""
    seat = Seat(rules, _DEEP_POCKETS)
    if bet.backs:
        seat.bet(bet.backs, seat.most(bet.backs))
    seat.roll(next(roll for roll in ROLLS if roll.total == point))
    return seat


def _bets_in(rules: HouseRules, topic: str) -> list[Bet]:
    return [bet for bet in bets_of(rules).values() if bet.kind in TOPICS[topic]]


def topics_at(rules: HouseRules) -> list[str]:
    """List the topics that can be asked at this table. One that takes no odds has no questions on them."""
    return [topic for topic in TOPICS if rules.odds or not _bets_in(rules, topic)[0].backs]


def topic_of(rules: HouseRules, question: Question) -> str | None:
    """Return the topic that a question belongs to, or None if it has none at this table."""
    for topic in topics_at(rules):
        if any(bet.name == question.bet for bet in _bets_in(rules, topic)):
            return topic
    return None


def new_question(rules: HouseRules, topic: str, random: Random) -> Question:
    """Draw a question on a topic, with a stake that this table takes."""
    bets = _bets_in(rules, topic)
    # The kind is drawn first, so that the 21 hops do not crowd out the rest.
    kind = random.choice(sorted({bet.kind for bet in bets}))
    bet = random.choice([bet for bet in bets if bet.kind == kind])
    point = random.choice(points(crapless=rules.crapless))
    winners: dict[Fraction, list[Roll]] = {}
    for roll in ROLLS:
        outcome = bet.decide(point, roll)
        if outcome and outcome.result is Result.WON:
            winners.setdefault(outcome.gain, []).append(roll)
    # Each payout is as likely as another, so that the field is not nearly always even money.
    roll = random.choice(winners[random.choice(sorted(winners))])
    return Question(bet.name, _draw_stake(_seat_for(rules, bet, point), bet, random), point, roll)


def _draw_stake(seat: Seat, bet: Bet, random: Random) -> int:
    """Draw a stake such as players make: mostly a proper one, and now and then one that gets rounded."""
    step = proper_step(bet, seat.point)
    can_be_improper = step > DOLLAR and bet.kind not in _SPLIT_KINDS
    least = seat.minimum(bet.name)
    if bet.backs:
        least = seat.rules.minimum * DOLLAR
    if bet.vig:
        step *= _CHIP // DOLLAR
    stake = rounded_up(least, step) * random.choice(_MULTIPLES)
    if can_be_improper and random.random() < _IMPROPER_SHARE:
        stake += random.randrange(DOLLAR, step, DOLLAR)
    return min(stake, seat.most(bet.name))


class Wording(NamedTuple):
    """A question in words: the bet, the roll, and what is asked."""

    bet: str
    roll: str
    asked: str


def wording(rules: HouseRules, question: Question) -> Wording:
    """Put a question into words."""
    bet = bets_of(rules)[question.bet]
    stake = f"{title(bet.name)} for {money(question.stake)}"
    roll = f"The roll is {question.roll if depends_on_faces(bet) else question.roll.total}."
    if bet.follows_point:
        roll = f"The point is {question.point}. {roll}"
    asked = "What does it pay?"
    if bet.vig:
        asked = "What does it pay, less the vig?"
    elif bet.kind in _SPLIT_KINDS:
        asked = "What does it pay, less the parts that lose?"
    elif bet.backs:
        asked = "What do the odds alone pay?"
    return Wording(stake, roll, asked)


def working(rules: HouseRules, question: Question, answer: int) -> list[str]:
    """Explain, a step to a sentence, how a dealer gets from the stake to the engine's answer."""
    bet = bets_of(rules)[question.bet]
    outcome = bet.decide(question.point, question.roll)
    assert outcome
    gain = outcome.gain
    price = f"{gain.numerator} to {gain.denominator}"
    if bet.kind in _SPLIT_KINDS:
        steps = [f"One part wins and the rest lose, so the whole {spoken(bet.name)} bet pays {price}."]
    elif bet.kind == "place" and bet.vig:
        steps = [f"This house buys the {bet.number} for you, so it pays {price}."]
    else:
        steps = [f"Here the {spoken(bet.name)} bet pays {price}."]
    steps += _multiplying(question.stake, gain)

    exact = question.stake * gain
    smallest_paid = DOLLAR if rules.rounding == "dollar" else 1
    rounded = exact // smallest_paid * smallest_paid
    if rounded != exact:
        steps.append(f"The house rounds down to the {rules.rounding}: {money(rounded)}.")
    if answer < rounded:
        vig = f"The vig is {percent(VIG, 0)} of the {'win' if bet.lays else 'stake'}"
        steps.append(f"{vig}, taken as {money(rounded - answer)}, which leaves {money(answer)}.")
    return steps


def _multiplying(stake: int, gain: Fraction) -> list[str]:
    """Work out a stake times its payout in whole units, and then for any dollars left over."""
    if gain.denominator == 1:
        return [f"{money(stake)} × {gain} = {money(stake * gain)}."]
    unit = gain.denominator * DOLLAR
    units, left_over = divmod(stake, unit)
    if not units:
        return [f"{money(stake)} × {gain.numerator} ÷ {gain.denominator} = {money(int(stake * gain))}."]
    for_a_unit = gain.numerator * DOLLAR
    steps = [
        f"{money(stake - left_over)} is {units} × {money(unit)}, "
        f"so it wins {units} × {money(for_a_unit)} = {money(units * for_a_unit)}."
    ]
    if left_over:
        steps.append(
            f"The other {money(left_over)} wins {money(int(left_over * gain))}, "
            f"which makes {money(int(stake * gain))}."
        )
    return steps
