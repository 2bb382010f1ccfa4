"""The pocket rule's figures are checked by following its printed words, with nothing from its evaluator."""

import math
import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import pytest

from core import Table
from core.game.dice import FAIR, ROLLS, Dice
from core.planning.aim import aim_of
from core.planning.best.goal.solver import best_play
from core.planning.pocket_rule.rule import PocketRule, pocket_rule
from core.report.data import as_json
from core.report.text import as_text
from core.text.errors import InputError
from core.work.jobs import finish

SHARES = {"half": 2, "a third": 3, "a quarter": 4, "a fifth": 5, "a seventh": 7}
TRUE_ODDS = {2: 6, 3: 3, 4: 2, 5: Fraction(3, 2), 6: Fraction(6, 5)}


def aim_for(bankroll, goal, rolls=None, side="either", most=None, dice=None, **rules):
    return aim_of({"minimum": 15, **rules}, bankroll, goal, side, most, dice, rolls=rolls)


def rule_for(aim):
    return finish(pocket_rule(SimpleNamespace(aim=aim, chance=1.0)))


class Reader:
    """A player who knows only the card's words, and finds the limits and payouts by betting at a table."""

    def __init__(self, lines, rules):
        self.words = re.sub(r"(?<=\d),(?=\d)", "", " ".join(lines))
        self.rules = rules
        self.bet = "dont pass" if "don't pass" in self.words else "pass"
        self.usual = self.number(r"^Bet \$(\d+)", None)
        self.target = self.number(r"short of \$(\d+)", 0)
        self.last_rolls = self.number(r"\((\d+) rolls\)", math.inf)
        self.chip = self.number(r"up to \$(\d+) chips", 1)
        self.cap = self.number(r"at most \$(\d+) on the line", rules.maximum)
        self.after_game = cache(self.after_game)

    def number(self, pattern, otherwise):
        found = re.search(pattern, self.words)
        return int(found[1]) if found else otherwise

    def stake(self, cash, chasing):
        wanted = 0
        if chasing and "raise the bet to the shortfall" in self.words:
            wanted = self.target - cash
        for words, parts in SHARES.items():
            if chasing and f"raise the bet to {words} of" in self.words:
                wanted = Fraction(min(self.target - cash, cash), parts)
        chips = min(math.ceil(wanted / self.chip), min(cash, self.cap) // self.chip)
        return max(self.usual, chips * self.chip)

    def add_odds(self, table, needed):
        pays = Fraction(TRUE_ODDS[min(table.point, 14 - table.point)])
        if self.bet == "dont pass":
            pays = 1 / pays
        odds = 0
        while odds * pays < needed:
            odds += pays.denominator * self.chip
            try:
                table.bet(f"{self.bet} odds", odds)
            except InputError:
                return

    def after_game(self, cash, chasing, *totals):
        """Return the money after these rolls, or None if the game is not over."""
        table = Table(cash, self.rules)
        stake = self.stake(cash, chasing)
        table.bet(self.bet, stake)
        for total in totals:
            if table.point and chasing and "just enough odds" in self.words:
                self.add_odds(table, self.target - cash - stake)
            table.roll(total // 2, total - total // 2)
        return None if table.point else cash + int(table.net)


def follow(lines, aim):
    """Carry the chance of every position forward a roll at a time, and return that of each final sum."""
    reader = Reader(lines, aim.rules)
    totals = sorted({roll.total for roll in ROLLS})
    chance_of = cache(lambda total, point: float(aim.dice.chance(total, point)))
    positions = {(aim.bankroll // 100, None, False): 1.0}
    ends = defaultdict(float)
    played = 0
    while sum(positions.values()) > 1e-11:
        rolls_left = aim.rolls - played if aim.rolls else math.inf
        following = defaultdict(float)
        for (cash, point, chasing), chance in positions.items():
            if not point:
                at_goal = not aim.rolls and 100 * cash >= aim.goal
                if at_goal or rolls_left <= 0 or cash < reader.usual:
                    ends[cash] += chance
                    continue
                chasing = cash < reader.target and rolls_left <= reader.last_rolls
            for total in totals:
                if not point:
                    after = reader.after_game(cash, chasing, total)
                elif total in (point, 7):
                    after = reader.after_game(cash, chasing, point, total)
                else:
                    after = None
                position = (cash, point or total, chasing) if after is None else (after, None, False)
                following[position] += chance * chance_of(total, point)
        positions = following
        played += 1
    return ends


@pytest.mark.parametrize(
    "aim",
    [
        aim_for(45, 75, rolls=24),
        aim_for(100, 200, rolls=20, side="pass", most=30),
        aim_for(100, 90, rolls=30, side="dont", bar=2, odds=2),
        aim_for(60, None, rolls=30),
        aim_for(30, 50, rolls=6, crapless=True, maximum=20),
        aim_for(60, 100, rolls=20, dice=Dice.faces([1, 1, 1, 1, 1, 2], point_only=True)),
        aim_for(100, 300, side="pass"),
        aim_for(52, 81, most=20, rounding="cent"),
        aim_for(60, 100, odds=0),
        aim_for(20_000, 30_000, rolls=3),
    ],
    ids=str,
)
@pytest.mark.slow
def test_following_the_words_at_a_table_gives_the_stated_figures(aim):
    rule = rule_for(aim)
    ends = follow(rule.lines, aim)
    least = Reader(rule.lines, aim.rules).usual
    assert 1 <= len(rule.lines) <= 3
    assert rule.chance == pytest.approx(
        sum(p for cash, p in ends.items() if 100 * cash >= aim.goal), abs=1e-9
    )
    assert rule.p_bust == pytest.approx(sum(p for cash, p in ends.items() if cash < least), abs=1e-9)
    mean_end = 100 * sum(cash * p for cash, p in ends.items())
    assert rule.loss_cents == pytest.approx(aim.bankroll - mean_end, abs=1e-3)


def test_three_hours_from_300_to_400_comes_close_to_the_best():
    assert 0.582 <= rule_for(aim_for(300, 400, rolls=300)).chance < 0.601643196


def test_a_rule_for_a_goal_comes_close_to_its_plan():
    plan = finish(best_play(aim_for(40, 80, minimum=5)))
    rule = finish(pocket_rule(plan))
    assert rule.best_chance == plan.chance
    assert plan.chance - 0.005 < rule.chance <= plan.chance


def test_a_large_bankroll_lasts_on_the_table_minimum():
    rule = rule_for(aim_for(100_000, None, rolls=300, side="pass"))
    assert rule.lines == ("Bet $15 on pass every game, with no odds, until the time is up.",)
    assert rule.chance == pytest.approx(1)


def test_the_side_and_the_cap_are_kept():
    words = " ".join(rule_for(aim_for(100, 200, rolls=30, side="pass", most=30, dice=FAIR)).lines)
    assert "don't" not in words
    assert "at most $30 on the line" in words


def test_progress_only_rises():
    shares = list(pocket_rule(SimpleNamespace(aim=aim_for(100, 150, rolls=60), chance=1.0)))
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


def test_the_card_sets_its_chance_beside_the_best():
    rule = PocketRule(("Bet $15 on pass.",), 0.584, 0.602, 0.378, 2029)
    assert rule.beside_best == "This rule's chance is 58.4%, against 60.2% for the best play."
    text = as_text(rule.report())
    assert text.startswith("1. Bet $15 on pass.\n\n") and text.endswith(rule.beside_best)
    assert as_json(rule.report())["expected_loss"] == 20.29
