"""The mistakes that are planted, and whether a run gives one away."""

from collections import Counter
from itertools import pairwise
from math import log

OF_THE_RULES = (
    "11 wins with a point on",
    "craps loses with a point on",
    "12 is a point",
    "11 is a point",
    "2 wins",
    "7 wins with a point on",
    "the point is overwritten",
    "one try for the point",
    "plays on after a 7",
    "the point is never won",
)
OF_THE_DICE = (
    "dice from 0 to 5",
    "dice from 1 to 5",
    "dice from 1 to 7",
    "one number from 2 to 12",
    "one die used twice",
    "the last roll is used again",
)
OF_A_SUM = ("the first faces are printed again", "the second die is printed one too low")
OF_THE_BALANCE = ("the balance never falls", "a made point is not paid", "a 7 costs the bet twice")
OF_THE_SCORE = ("the score misses made points",)
OF_THE_SUMMARY = (
    "the summary misses made points",
    "the percentage is wins over losses",
    "the percentage is rounded to 0",
    "the money ignores losses",
    "the average misses first rolls",
)
ALL = OF_THE_RULES + OF_THE_DICE + OF_A_SUM + OF_THE_BALANCE + OF_THE_SCORE + OF_THE_SUMMARY

# Fair dice pass these less than once in a million runs.
_MOST_G_OF_TOTALS = 50
_MOST_G_OF_FACES = 38
_MOST_REPEATS = 8


def breaks_the_rules(game):
    first, *later = game.totals
    if first in (2, 3, 7, 11, 12):
        return bool(later) or game.won != (first in (7, 11))
    deciding = [place for place, total in enumerate(later, 1) if total in (first, 7)]
    return deciding != [len(later)] or game.won != (later[-1] == first)


def dice_are_unfair(runs, faces_are_printed):
    games = [game for run in runs for game in run]
    totals = [total for game in games for total in game.totals]
    if _is_unlike(totals, {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}, _MOST_G_OF_TOTALS):
        return True
    faces = [face for game in games for roll in game.rolls for face in roll]
    if faces_are_printed and _is_unlike(faces, dict.fromkeys(range(1, 7), 1 / 6), _MOST_G_OF_FACES):
        return True
    repeats = [
        before.totals[-1] == after.totals[0]
        for run in runs
        for before, after in pairwise(run)
        if len(before.rolls) > 1
    ]
    return len(repeats) > _MOST_REPEATS and all(repeats)


def _is_unlike(values, chances, most):
    counts = Counter(values)
    if not counts.keys() <= chances.keys():
        return True
    return 2 * sum(n * log(n / (len(values) * chances[value])) for value, n in counts.items()) > most
