"""The games that a program plays, with its mistake in the rules or the dice."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Game:
    rolls: tuple
    won: bool
    bet: int

    @property
    def totals(self):
        return [sum(roll) for roll in self.rolls]

    @property
    def made_point(self):
        return self.won and len(self.rolls) > 1


def play(count, mistake, bets, chance):
    games = []
    for _ in range(count):
        if mistake == "the last roll is used again" and games and len(games[-1].rolls) > 1:
            rolls = [games[-1].rolls[-1]]
        else:
            rolls = [_throw(mistake, chance)]
        won = _come_out(sum(rolls[0]), mistake)
        while won is None:
            point = sum(rolls[-1] if mistake == "the point is overwritten" else rolls[0])
            rolls.append(_throw(mistake, chance))
            won = _with_a_point(sum(rolls[-1]), point, mistake)
        games.append(Game(tuple(rolls), won, chance.pick(bets)))
    return games


def _throw(mistake, chance):
    if mistake == "one number from 2 to 12":
        return chance.between(2, 12), 0
    faces = {"dice from 0 to 5": (0, 5), "dice from 1 to 5": (1, 5), "dice from 1 to 7": (1, 7)}
    low, high = faces.get(mistake, (1, 6))
    first = chance.between(low, high)
    return first, first if mistake == "one die used twice" else chance.between(low, high)


def _come_out(total, mistake):
    """True for a win, False for a loss, and None for a point."""
    if mistake == f"{total} is a point":
        return None
    if total in (7, 11) or mistake == f"{total} wins":
        return True
    return False if total in (2, 3, 12) else None


def _with_a_point(total, point, mistake):
    if total == point and mistake != "the point is never won":
        return True
    if mistake == f"{total} wins with a point on":
        return True
    if total == 7 and mistake != "plays on after a 7":
        return False
    if total in (2, 3, 12) and mistake == "craps loses with a point on":
        return False
    return False if mistake == "one try for the point" else None
