"""The pocket rule is checked by a player who knows only its printed words."""

import math
import random
import re
from bisect import bisect_left
from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest

from core.game.dice import ROLLS, Dice
from core.planning.aim import aim_of
from core.planning.pocket_rule.search import pocket_rule
from core.report.data import as_json
from core.report.text import as_text
from core.table.scripting import Table
from core.text.errors import InputError
from core.work.jobs import finish

SHARES = {"half": 2, "a third": 3, "a quarter": 4, "a fifth": 5, "a seventh": 7, "a tenth": 10}
SHARES["a twentieth"] = 20
TRUE_ODDS = {2: 6, 3: 3, 4: 2, 5: Fraction(3, 2), 6: Fraction(6, 5)}
# Clauses without which the rest can still be read. Each must change some bet that can arise.
CLAUSES = [
    r"at least \$\d+",
    r"at most \$\d+",
    r"rounded up to",
    r"If you have too little",
    r"what you have or",
    r"just enough odds",
    r"your money(?= and| allows)",
    r"the table",
    r"up to \$\d+\.$",
]


def aim_for(bankroll, goal, rolls=None, side="either", most=None, dice=None, **rules):
    return aim_of({"minimum": 15, **rules}, bankroll, goal, side, most, dice, rolls=rolls)


@cache
def rule_for(aim):
    return finish(pocket_rule(aim))


def plain(words):
    return re.sub(r"(?<=\d),(?=\d)", "", words)


class Reader:
    """A player who does what the card says, and no more. It asks a table for the limit on the odds."""

    def __init__(self, lines, fine_print, rules):
        self.opening, *rest = map(plain, lines)
        self.words = "\n".join(rest)
        self.rules = rules
        self.bet = "dont pass" if "don't pass" in self.opening else "pass"
        self.first = int(re.match(r"Start with \$(\d+) on", self.opening)[1])
        steps = re.findall(r"\$(\d+) on ([\d, or]+)", fine_print)
        self.steps = {int(point): int(step) for step, on in steps for point in re.findall(r"\d+", on)}
        self.table_limit, self.stops = cache(self.table_limit), cache(self.stops)

    def number(self, pattern, otherwise=None):
        found = re.search(pattern, self.words, re.MULTILINE)
        return int(found[1]) if found else otherwise

    def stops(self, cash):
        return (
            not self.number(r"(?:or|you have) under \$(\d+)", 0)
            <= cash
            < self.number(r"Stop once you have \$(\d+)", math.inf)
        )

    def move(self, cash, rolls_left):
        """Return the line bet, and the odds for each point that has any."""
        if rolls_left > self.number(r"\((\d+) rolls\)", math.inf):
            return self.number(r"bet \$(\d+) a game with no odds"), {}
        if cash >= self.number(r"With \$(\d+) or more", math.inf):
            return self.number(r"or more, bet \$(\d+) with no odds"), {}
        stake = self.stake(cash)
        if "Add no odds" in self.words:
            return stake, {}
        odds = {point: self.odds(cash, stake, point) for point in self.steps}
        return stake, {point: amount for point, amount in odds.items() if amount}

    def stake(self, cash):
        sums = [cash] if "what you have" in self.words else []
        if target := self.number(r"still need to reach \$(\d+)"):
            sums.append(target - cash)
        if not sums:
            return self.number(r", bet \$(\d+)\.", self.first)
        stake = Fraction(
            Fraction(min(sums)), next((n for part, n in SHARES.items() if f"{part} of" in self.words), 1)
        )
        if "rounded up to" in self.words:
            unit = self.number(r"rounded up to \$(\d+)", 1)
            stake = math.ceil(stake / unit) * unit
        stake = max(stake, self.number(r"at least \$(\d+)", 0))
        stake = min(stake, self.number(r"at most \$(\d+)", math.inf))
        if "If you have too little" in self.words and stake > cash:
            chip = self.number(r"in steps of \$(\d+)", 1)
            return int(cash) // chip * chip
        return stake

    def table_limit(self, stake, point):
        table = Table(1_000_000, self.rules)
        table.bet(self.bet, min(max(stake, self.rules.minimum), self.rules.maximum))
        table.roll(point // 2, point - point // 2)

        def is_refused(odds):
            try:
                table.bet(f"{self.bet} odds", odds)
            except InputError:
                return True
            return False

        amounts = range(0, 100_000, self.steps[point])
        return amounts[bisect_left(amounts, True, key=is_refused) - 1]

    def pays(self, point):
        pays = Fraction(TRUE_ODDS[min(point, 14 - point)])
        return pays if self.bet == "pass" else 1 / pays

    def odds(self, cash, stake, point):
        step, limits = self.steps[point], [self.number(r", up to \$(\d+)\.$", 10**9)]
        if "just enough odds" in self.words:
            short = max(0, self.number(r"a win to reach \$(\d+)") - Fraction(cash) - stake)
            limits.append(math.ceil(short / self.pays(point) / step) * step)
        if "your money" in self.words:
            limits.append(cash - stake)
        if "the table" in self.words:
            limits.append(self.table_limit(math.ceil(stake), point))
        return min(limits) // step * step


def follow(reader, aim):
    """Carry each position's chance forward a roll at a time. Return the games met, and the final sums."""
    totals = sorted({roll.total for roll in ROLLS})
    chance_of = cache(lambda total, point: float(aim.dice.chance(total, point)))
    last_rolls = reader.number(r"\((\d+) rolls\)", math.inf)

    @cache
    def come_out(total):
        table = Table(10_000, aim.rules)
        table.bet(reader.bet, aim.rules.minimum)
        table.roll(total // 2, total - total // 2)
        return None if table.point else int(table.net / aim.rules.minimum)

    @cache
    def after_come_out(game):
        """Each position that can follow, and its chance."""
        cash, _ = game
        stake, odds = games[game] = reader.move(*game)
        positions = []
        for total in totals:
            if come_out(total) is None:
                more = odds.get(total, 0)
                after = total, cash + int(stake + more * reader.pays(total)), cash - int(stake + more)
            else:
                after = None, *[cash + int(stake) * come_out(total)] * 2
            positions.append((after, chance_of(total, None)))
        return positions

    # A position is the point, and the money if the bets win and if they lose.
    start = aim.bankroll / 100
    positions, games, ends, played = {(None, start, start): 1.0}, {}, defaultdict(float), 0
    while sum(positions.values()) > (0 if aim.rolls and played < aim.rolls else 1e-11):
        left = aim.rolls - played if aim.rolls else math.inf
        following = defaultdict(float)
        for (point, won, lost), chance in positions.items():
            if point:
                made, seven = chance_of(point, point), chance_of(7, point)
                if not aim.rolls:  # with no clock, the rolls that decide nothing can be passed over
                    made, seven = made / (made + seven), seven / (made + seven)
                wins, loses = (made, seven) if reader.bet == "pass" else (seven, made)
                following[None, won, won] += chance * wins
                following[None, lost, lost] += chance * loses
                if aim.rolls:
                    following[point, won, lost] += chance * (1 - made - seven)
            elif left <= 0 or reader.stops(won):
                ends[won] += chance
            else:
                game = won, (aim.rolls or math.inf) if left > last_rolls else 1
                for after, next_chance in after_come_out(game):
                    following[after] += chance * next_chance
        positions, played = following, played + 1
    return games, ends


def seeded_aim(seed):
    pick = random.Random(seed).choice
    minimum, rolls = pick([3, 5, 10, 15, 25]), pick([None, None, 4, 12, 25, 40])
    bankroll = minimum * pick([1, 2, 4, 7]) + pick([0, 0, 2, 0.5])
    goal = max(minimum, int(bankroll * pick([1.2, 1.5, 2, 3] + [0.8] * bool(rolls))) + 1)
    crapless = pick([False, False, False, True])
    side = "pass" if crapless else pick(["either", "either", "pass", "dont"])
    most, odds = pick([None, None, 2 * minimum]), pick([0, 1, 2, 10, "3-4-5", "3-4-5"])
    return aim_for(bankroll, goal, rolls, side, most, minimum=minimum, odds=odds, crapless=crapless)


AIMS = [
    aim_for(300, 600),
    aim_for(29, 40, rolls=20),
    aim_for(100, 90, rolls=30, side="dont", bar=2, odds=2),
    aim_for(60, None, rolls=30),
    aim_for(30, 50, rolls=6, crapless=True, maximum=20),
    aim_for(60, 100, rolls=20, dice=Dice.faces([1, 1, 1, 1, 1, 2], point_only=True)),
    aim_for(25, 60, minimum=5, dice=Dice.sevens(7)),
    aim_for(52, 81, most=20, rounding="cent"),
    aim_for(20_000, 30_000, rolls=3),
    aim_for(70, 85, rolls=4, most=20, minimum=10, odds=0),
    aim_for(3.5, 8, rolls=4, minimum=3),
    *map(seeded_aim, range(40)),
]


@pytest.fixture(scope="module", params=AIMS, ids=str)
def followed(request):
    aim = request.param
    rule = rule_for(aim)
    return aim, rule, *follow(Reader(rule.lines, rule.fine_print, aim.rules), aim)


@pytest.mark.slow
def test_the_words_give_the_table_s_moves_and_figures(followed):
    aim, rule, games, ends = followed
    for (cash, left), (stake, odds) in games.items():
        move = rule.play.moves.move_at(int(100 * cash), aim.rolls - left if aim.rolls else 0)
        assert move.stake == 100 * stake
        assert {point: cents / 100 for point, cents in move.odds.items() if cents} == odds
    assert rule.lines[0].startswith(f"Start with ${rule.play.first.stake // 100:,} on")
    assert ("That is all your money" in rule.lines[0]) == (rule.play.first.stake == aim.bankroll)
    reached = sum(chance for cash, chance in ends.items() if 100 * cash >= aim.goal)
    assert rule.chance == pytest.approx(reached, abs=1e-9)
    bust = sum(chance for cash, chance in ends.items() if cash < aim.rules.minimum)
    assert rule.p_bust == pytest.approx(bust, abs=1e-9)


@pytest.mark.slow
def test_every_clause_can_apply(followed):
    aim, rule, games, _ = followed
    for clause in CLAUSES:
        lines = [rule.lines[0], *(re.sub(clause, "", plain(line)) for line in rule.lines[1:])]
        if lines[1:] != [plain(line) for line in rule.lines[1:]]:
            careless = Reader(lines, rule.fine_print, aim.rules)
            assert any(careless.move(*game) != move for game, move in games.items()), clause


@pytest.mark.slow
def test_the_examples_and_the_largest_bets_can_arise(followed):
    _, rule, games, _ = followed
    late = {cash: move for (cash, left), move in games.items() if left == 1}
    assert len(rule.examples) == min(3, len(late))
    for example in map(plain, rule.examples):
        cash, stake, *amounts = map(Fraction, re.findall(r"\$(\d+(?:\.\d\d)?)", example))
        assert (stake, set(amounts)) == (late[cash][0], set(late[cash][1].values()))
    line = max(stake for stake, _ in games.values())
    total = max(stake + max(odds.values(), default=0) for stake, odds in games.values())
    assert {int(amount) for amount in re.findall(r"\$(\d+)", plain(rule.largest))} == {line, total}


def test_the_card_for_300_to_600():
    rule = rule_for(aim_for(300, 600))
    assert rule.chance >= 0.495
    assert rule.lines[0].endswith("on don't pass. With its odds, that can be all your money.")


def test_a_bet_of_everything_is_said_first():
    rule = rule_for(aim_for(300, 600, odds=0))
    assert rule.lines[0] == "Start with $300 on don't pass. That is all your money."
    assert rule.summary == "Bet all $300 on don't pass, with no odds."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("aim", "least"),
    [
        (aim_for(300, 400, rolls=300), 0.582),
        (aim_for(29, 40, rolls=20), 0.354),
        (aim_for(25_000, 24_900, rolls=100, most=25, minimum=5), 0.9999),
        (aim_for(300, 8_000, minimum=5, dice=Dice.sevens(6.5)), 0.66),
    ],
    ids=str,
)
def test_a_rule_comes_close_to_the_best_play(aim, least):
    assert rule_for(aim).chance >= least


def test_a_large_bankroll_lasts_on_the_table_minimum():
    rule = rule_for(aim_for(100_000, None, rolls=300, side="pass"))
    assert rule.lines[1:] == ("Each game, bet $15. Add no odds.", "Play until the time is up.")
    assert rule.chance == pytest.approx(1)


def test_progress_only_rises():
    shares = list(pocket_rule(aim_for(100, 150, rolls=60)))
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


def test_the_reports_set_the_rule_s_chance_beside_the_best():
    rule = rule_for(aim_for(300, 600, odds=0))
    assert as_text(rule.report(0.6)).endswith("This rule's chance is 49.3%, against 60.0% for the best play.")
    assert as_json(rule.report(0.6))["expected_loss"] == pytest.approx(4.21, abs=0.01)
    card = as_text(rule.card(0.6))
    assert all(words in card for words in (*rule.lines, *rule.examples, rule.largest, "49.3%"))


@pytest.mark.slow
def test_a_rich_player_near_the_goal_gets_a_good_rule_at_an_odd_minimum():
    aim = aim_of({"minimum": 7}, 19_950, 20_000, "either", None, None, rolls=50)
    assert finish(pocket_rule(aim)).chance > 0.975
