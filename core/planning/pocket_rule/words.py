"""A rule in words that leave nothing to choose, and that say nothing which can never apply."""

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.move import Move
from core.planning.pocket_rule.betting import Chase, Terms
from core.planning.pocket_rule.reach import Reach
from core.table.definition import spoken
from core.text.formatting import DOLLAR, counted, money

PARTS = {
    1: "",
    2: "half of ",
    3: "a third of ",
    4: "a quarter of ",
    5: "a fifth of ",
    7: "a seventh of ",
    10: "a tenth of ",
    20: "a twentieth of ",
}


def odds_verb(bet: str) -> str:
    """Return what a player does with the odds on this line bet."""
    return "take" if bet == "pass" else "lay"


def either(points: list[int]) -> str:
    """List points, as in "4, 5 or 10"."""
    *others, last = map(str, sorted(points))
    return f"{', '.join(others)} or {last}" if others else last


class Words:
    """The sentences of one rule, whose `first` move is given."""

    def __init__(self, terms: Terms, chips: Chips, reach: Reach, first: Move) -> None:
        self._terms, self._chips, self._reach, self._first = terms, chips, reach, first
        self._aim = chips.aim
        self._chase = Chase(terms, chips, reach.chased)
        self._least = money(chips.least * chips.size)
        self._raises = bool((self._chase.stakes > chips.least).any())
        self._adds_odds = bool(self._chase.odds.any())
        self._chases = self._raises or self._adds_odds

    @property
    def lines(self) -> tuple[str, ...]:
        """The first bet, the later ones, the odds, and when to stop."""
        return tuple(filter(None, (self._opening(), self._line_bet(), self._odds(), self._ending())))

    @property
    def summary(self) -> str:
        """The gist of the rule, in one sentence."""
        bet = spoken(self._first.bet)
        if not self._chases:
            return f"Bet {self._least} on {bet} every game, with no odds."
        odds = f"{odds_verb(self._first.bet)} enough odds to reach {money(self._terms.target)}"
        if self._terms.last_rolls or (self._raises and self._aim.rolls):
            chase = f"bet {self._part()}" if self._raises else odds
            chase += ", with odds" if self._raises and self._adds_odds else ""
            when = f"in {self.late}, " if self._terms.last_rolls else ""
            return f"Bet {self._least} on {bet}, but {when}when under {money(self._terms.target)}, {chase}."
        stake = f"On {bet}, bet {self._part()}" if self._raises else f"Bet {self._least} on {bet}"
        return f"{stake}, and {odds}." if self._adds_odds else f"{stake}, with no odds."

    @property
    def late(self) -> str:
        """The time to which the chase is kept, if it is kept to any."""
        if not (self._terms.last_rolls and self._chases):
            return ""
        return f"the last {counted(round(60 * self._terms.last_rolls / self._aim.pace), 'minute')}"

    @property
    def fine_print(self) -> str:
        """The steps of the odds, and what a player may wonder about the lines."""
        sentences = []
        if self._adds_odds:
            steps = [
                f"{money(odds.step[0] * self._chips.size)} on {either(list(odds.points))}"
                for odds in self._chase.line.odds
            ]
            sentences.append(f"Odds go in steps of {'; '.join(steps)}.")
        if self._chases and self._terms.target > self._aim.goal:
            sentences.append(f"{money(self._terms.target)} is over your goal because you must go on betting.")
        return " ".join([*sentences, "A game starts at each come-out roll."])

    def _opening(self) -> str:
        first = self._first
        opening = f"Start with {money(first.stake)} on {spoken(first.bet)}."
        at_stake = first.stake + max(first.odds.values())
        if first.stake == first.money:
            return f"{opening} That is all your money."
        if self._leaves_no_bet(first.stake):
            return f"{opening} If it loses, you have too little to bet again."
        if at_stake == first.money:
            return f"{opening} With its odds, that can be all your money."
        if self._leaves_no_bet(at_stake):
            return f"{opening} With its odds, that can be nearly all your money: {money(at_stake)}."
        return opening

    def _leaves_no_bet(self, at_stake: int) -> bool:
        return self._first.money - at_stake < self._chips.least * self._chips.size

    def _is_one_game(self) -> bool:
        """Say whether every game is played with the first game's money, so that its bet says everything."""
        return len(self._reach.chased) + len(self._reach.level) == 1 and not self._terms.last_rolls

    def _line_bet(self) -> str:
        if self._is_one_game():
            return "" if self._adds_odds else "Add no odds."
        no_odds = "" if self._adds_odds else ", with no odds"
        if not self._raises:
            return f"Bet {self._least} every game{no_odds}."
        if self._when():
            usual = f"Otherwise bet {self._least}{', with no odds' if self._adds_odds else ''}."
            return f"{self._when()}, bet {self._raised_bet()}{no_odds}.{self._limits()} {usual}"
        return f"Each game, bet {self._raised_bet()}{no_odds}.{self._limits()}"

    def _when(self) -> str:
        """Say which games are chased, unless all are."""
        under = f"under {money(self._terms.target)}" if len(self._reach.level) else ""
        if self._terms.last_rolls:
            late = f"In {self.late} ({counted(self._terms.last_rolls, 'roll')})"
            return f"{late}, if you start a game {under}" if under else late
        return f"If you start a game {under}" if under else ""

    def _part(self) -> str:
        """Say what the line bet is a part of."""
        chase, part = self._chase, PARTS[self._terms.parts or 1]
        needed = "what you still need"
        if (chase.whole == chase.needed).all():
            return f"{part}{needed}"
        if (chase.whole == chase.held).all():
            return f"{part}what you have"
        return f"{part}what you have or {part}{needed}, whichever is less"

    def _raised_bet(self) -> str:
        terms, chase = self._terms, self._chase
        words = self._part().replace("still need", f"still need to reach {money(terms.target)}")
        if (chase.whole % ((terms.parts or 1) * terms.unit)).any():
            words += f", rounded up to {'a dollar' if terms.unit == DOLLAR else money(terms.unit)}"
        return words

    def _limits(self) -> str:
        """Say what holds the line bet in, where anything ever does."""
        chase, chips = self._chase, self._chips
        limits = []
        if (chase.part < chips.least).any():
            limits.append(f"at least {self._least}")
        if (np.minimum(chase.part, chase.amounts) > chips.most).any():
            limits.append(f"at most {money(chips.most * chips.size)}")
        words = f" Bet {' and '.join(limits)}." if limits else ""
        if (np.minimum(chase.part, chips.most) > chase.amounts).any():
            in_chips = "whole dollars" if chips.size == DOLLAR else f"steps of {money(chips.size)}"
            words += f" If you have too little, bet all you have{f', in {in_chips}' if chips.spare else ''}."
        return words

    def _odds(self) -> str:
        if not self._adds_odds:
            return ""
        chase, verb = self._chase, odds_verb(self._first.bet)
        is_short = chase.odds < chase.enough
        limits = []
        if (is_short & (chase.odds == chase.affordable)).any():
            limits.append("your money")
        if (is_short & (chase.odds < chase.affordable)).any():
            limits.append("the table")
        most = f"as much as {' and '.join(limits)} allow{'s' if len(limits) == 1 else ''}"

        when = "On a point"
        if self._when():
            when = "On a point in those games" if self._raises else f"{self._when()} and a point is set"
        if is_short.all():
            words = f"{when}, {verb} odds: {most}."
        else:
            words = f"{when}, {verb} just enough odds for a win to reach {money(self._terms.target)}"
            words += f", or else {most}." if limits else "."
        return f"{words} Otherwise add no odds." if self._when() and not self._raises else words

    def _ending(self) -> str:
        broke = f"under {self._least}"
        if self._aim.rolls:
            return f"Play until the time is up{f', or you have {broke}' if self._reach.runs_out else ''}."
        return f"Stop once you have {money(self._aim.goal)}, or {broke}."
