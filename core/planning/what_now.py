"""Answer a player in the middle of a plan, who asks, "I have $240 and an hour left: what now?"."""

from dataclasses import replace
from typing import NamedTuple

from core.planning.aim import MOST_GOAL, Aim
from core.planning.best.plan import Plan
from core.planning.line_play.play import Play
from core.stats.arithmetic import divide_up
from core.text.errors import InputError
from core.text.formatting import DOLLAR, counted, money
from core.text.parsing import parse_money, parse_number
from core.work.jobs import Job

_HOUR = 60  # minutes


class NextMove(NamedTuple):
    """What to do now, in a sentence and its `detail`. `play` is None when there is nothing left to play."""

    sentence: str
    detail: str
    play: Play | None = None
    proven: str = ""  # in what sense that play is the best


def parse_in_hand(text: str) -> int:
    """Read the money in hand, typed in dollars, and return it in cents."""
    return parse_money(text, "money in hand", 0, MOST_GOAL)


def parse_time(text: str, unit: str) -> float:
    """Read a number of hours or minutes. A blank is none."""
    number = parse_number(text, f"number of {unit}") if text.strip() else 0
    if number < 0:
        raise InputError(f"The number of {unit} cannot be negative.")
    return number


def whole_evening(aim: Aim) -> tuple[int, int]:
    """Return the length of an evening as hours and minutes."""
    return divmod(divide_up(_HOUR * (aim.rolls or 0), aim.pace), _HOUR)


def rolls_left(aim: Aim, hours: str, minutes: str) -> int | None:
    """Read the time left and return it in rolls, or None for an aim that has no length."""
    if aim.rolls is None:
        return None
    if not hours.strip() and not minutes.strip():
        raise InputError("Enter the hours or the minutes that are left.")
    left = _HOUR * parse_time(hours, "hours") + parse_time(minutes, "minutes")
    most_hours, most_minutes = whole_evening(aim)
    if left > _HOUR * most_hours + most_minutes:
        raise InputError(f"This plan is for {aim.length}. To play for longer, go back and plan again.")
    if not left:
        return 0
    return min(max(1, round(left * aim.pace / _HOUR)), aim.rolls)


def _ending(aim: Aim, cents: int, rolls: int | None) -> NextMove | None:
    """Say why the play is over, or return None if it is not."""
    have, goal, minimum = money(cents), money(aim.goal), DOLLAR * aim.rules.minimum
    if rolls is None and cents >= aim.goal:
        return NextMove("You have reached your goal: leave.", f"You have {have}, and wanted {goal}.")
    if cents < minimum and rolls != 0:
        return NextMove(f"{have} is too little to bet.", f"The table minimum is {money(minimum)}.")
    if rolls != 0:
        return None
    if cents < aim.goal:
        short = "too little to bet" if aim.only_to_last else f"{money(aim.goal - cents)} short of your goal"
        return NextMove("The time is up: leave.", f"You have {have}, which is {short}.")
    if aim.only_to_last:
        return NextMove("The time is up, and you have lasted.", f"You leave with {have}.")
    return NextMove("The time is up, and you have reached your goal.", f"You leave with {have}.")


def what_now(plan: Plan, cents: int, rolls: int | None) -> Job[NextMove]:
    """Take up the best play at a come-out, with this much money and this many rolls left."""
    aim = plan.aim
    if ending := _ending(aim, cents, rolls):
        return ending
    play = yield from plan.from_here(cents, rolls)
    detail = [play.first.odds_words]
    if rolls:
        detail.append(f"That is for {counted(rolls, 'roll')} left.")
        if cents >= aim.goal and not aim.only_to_last:
            detail.append("You have your goal now, but the plan bets on until the time is up.")
    return NextMove(
        play.first.bet_words, " ".join(detail), play, replace(plan, aim=play.aim, best=play).proven
    )
