"""A rule in words that leave nothing to choose, and that say nothing which can never apply."""

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.move import Move, by_points, odds_verb
from core.planning.pocket_rule.betting import Chase, Terms
from core.planning.pocket_rule.reach import Reach
from core.stats.arrays import Array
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


class Words:
    """The sentences of one rule, whose `first` move is given."""

    def __init__(self, terms: Terms, chips: Chips, reach: Reach, first: Move) -> None:
        self._terms, self._chips, self._reach, self._first = terms, chips, reach, first
        self._aim = chips.aim
        self._chase = Chase(terms, chips, reach.chased)
        of_need = Chase(terms._replace(of_money=False), chips, reach.chased)
        if (of_need.stakes == self._chase.stakes).all():  # the same bets, in fewer words
            self._chase = of_need
        self._least = money(chips.least * chips.size)
        self._raises = bool((self._chase.stakes > chips.least).any())
        self._adds_odds = bool(self._chase.odds.any())
        self._chases = self._raises or self._adds_odds

    @property
    def lines(self) -> tuple[str, ...]:
        """The first bet, the later ones, the odds, and when to stop."""
        lines = self._opening(), self._early_games(), self._line_bet(), self._odds(), self._ending()
        return tuple(filter(None, lines))

    @property
    def summary(self) -> str:
        """The gist of the rule in one sentence, which starts with the first bet."""
        first, target = self._first, money(self._terms.target)
        stake = f"{'all ' if first.stake == first.money else ''}{money(first.stake)} on {spoken(first.bet)}"
        odds = f"{odds_verb(first.bet)} odds to reach {target}"
        if self._chase.is_held_back:
            odds = f"{odds_verb(first.bet)} up to {money(self._terms.most_odds or 0)} in odds"
        if self._is_one_game():
            return f"Bet {stake}, {f'and {odds}' if self._adds_odds else 'with no odds'}."
        if not self._chases:
            return f"Bet {stake} every game, with no odds."
        chase = [odds] if self._adds_odds else []
        if self._raises:
            cap = f", up to {money(self._chips.most * self._chips.size)}" if self._is_capped() else ""
            chase.insert(0, f"bet {self._part('' if self._adds_odds else f' to reach {target}')}{cap}")
        if self.late:
            return f"Bet {stake} until {self.late}; then {', and '.join(chase)}."
        if self._raises:
            return f"Start with {stake}; then {', and '.join(chase)}."
        return f"Bet {stake} every game, and {odds}."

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
            odds = self._chase.line.odds
            step_of = {point: each.step[0] * self._chips.size for each in odds for point in each.points}
            steps = [f"{step} on {points}" for points, step in by_points(step_of)]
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

    def _early_games(self) -> str:
        if not self.late:
            return ""
        rolls = counted(self._terms.last_rolls or 0, "roll")
        return f"Until {self.late} ({rolls}), bet {self._least} a game with no odds."

    def _chased_games(self) -> str:
        """Say which games are chased, as the start of a sentence."""
        if not len(self._reach.level):
            return "After that" if self.late else "Each game"
        return f"{'After that, with' if self.late else 'With'} under {money(self._terms.target)}"

    def _line_bet(self) -> str:
        if self._is_one_game():
            push = "After a push, bet it again." if self._chase.line.pushes and not self._aim.rolls else ""
            return push if self._adds_odds else f"Add no odds. {push}".strip()
        if not self._chases:
            return f"Each game, bet {self._least}. Add no odds."
        bet = f"{self._raised_bet()}.{self._limits()}" if self._raises else f"{self._least}."
        return f"{self._chased_games()}, bet {bet}{'' if self._adds_odds else ' Add no odds.'}"

    def _part(self, to_reach: str) -> str:
        """Say what the line bet is a part of."""
        chase, part = self._chase, PARTS[self._terms.parts or 1]
        if (chase.whole == chase.needed).all():
            return f"{part}what you still need{to_reach}"
        if (chase.whole == chase.held).all():
            return f"{part}what you have"
        of = "of " if part else ""
        return f"{part}what you have or {of}what you still need{to_reach}, whichever is less"

    def _raised_bet(self) -> str:
        words, unit = self._part(f" to reach {money(self._terms.target)}"), self._terms.unit
        if not self._rounds():
            return words
        return f"{words}, rounded up to {'a dollar' if unit == DOLLAR else money(unit)}"

    def _exact_part(self) -> Array:
        """Return the line bet in chips, before any rounding or limit."""
        part: Array = self._chase.whole / ((self._terms.parts or 1) * self._chips.size)
        return part

    def _rounds(self) -> bool:
        """Say whether rounding ever matters. It does not where a limit that is stated sets the bet."""
        chase, least = self._chase, self._chips.least
        floor = least if (chase.part < least).any() else 0
        return bool((np.maximum(self._exact_part(), floor) < chase.stakes).any())

    def _asked_for(self) -> Array:
        """Return the line bet in chips as the words give it, before any limit."""
        return self._chase.part if self._rounds() else self._exact_part()

    def _is_capped(self) -> bool:
        return bool((np.minimum(self._asked_for(), self._chase.amounts) > self._chips.most).any())

    def _limits(self) -> str:
        """Say what holds the line bet in, where anything ever does."""
        chase, chips = self._chase, self._chips
        limits = []
        if (chase.part < chips.least).any():
            limits.append(f"at least {self._least}")
        asked_for = self._asked_for()
        if self._is_capped():
            limits.append(f"at most {money(chips.most * chips.size)}")
            asked_for = np.minimum(asked_for, chips.most)
        words = f" Bet {' and '.join(limits)}." if limits else ""
        if (asked_for > chase.amounts).any():
            in_chips = "whole dollars" if chips.size == DOLLAR else f"steps of {money(chips.size)}"
            words += f" If you have too little, bet it all{f', in {in_chips}' if chips.spare else ''}."
        return words

    def _odds(self) -> str:
        if not self._adds_odds:
            return ""
        chase = self._chase
        is_short = chase.odds < chase.enough
        limits = []
        if (is_short & (chase.odds == chase.affordable)).any():
            limits.append("your money")
        if (is_short & (chase.odds == chase.allowed) & (chase.odds < chase.affordable)).any():
            limits.append("the table")

        words = f"On a point, {odds_verb(self._first.bet)} "
        if self.late or len(self._reach.level):
            words = f"In those games, {words.lower()}"
        allow = f"{' and '.join(limits)} allow{'s' if len(limits) == 1 else ''}"
        if is_short.all():
            words += f"all the odds that {allow}" if limits else "odds"
        else:
            words += f"just enough odds for a win to reach {money(self._terms.target)}"
            words += f", or as near as {allow}" if limits else ""
        return f"{words}, up to {money(self._terms.most_odds or 0)}." if chase.is_held_back else f"{words}."

    def _ending(self) -> str:
        broke = f"under {self._least}"
        if not self._aim.rolls:
            return f"Stop once you have {money(self._aim.goal)}, or {broke}."
        ending = f"Play until the time is up{f', or you have {broke}' if self._reach.runs_out else ''}."
        if self._chases and len(self._reach.level):
            return f"With {money(self._terms.target)} or more, bet {self._least} with no odds. {ending}"
        return ending
