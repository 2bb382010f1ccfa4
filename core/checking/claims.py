"""Check someone's count of wins against the rules, and against the usual mistakes in a craps program."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from core.checking.mistakes import fitting_mistakes, games_to_tell_apart
from core.game.game_rules import USUAL, GameRules
from core.game.rules import chance_of_winning
from core.report.kinds import COUNT, RARITY, Chance
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.stats.binomial import likely_counts, p_value, uses_normal_curve
from core.text.errors import InputError
from core.text.formatting import counted
from core.text.parsing import parse_count

_FITS = 0.05  # a count with at least this p-value fits the rules
_DOUBTFUL = 0.01  # and one with less than this does not
_SHARE_WON = Chance(2)  # some mistakes differ only in the second decimal
_ASK_FOR_PRINTOUT = "Check the program's printout: a few games of rolls and verdicts can prove a mistake."


class Suspect(NamedTuple):
    """A mistake that would explain a count of wins."""

    mistake: str
    chance: Fraction  # of winning a game, in a program with that mistake
    p: float  # the p-value of the count, in such a program


@dataclass(frozen=True)
class Claim:
    """Someone's report that their program won this many of that many games, and our verdict on it."""

    wins: int
    games: int
    game: GameRules = USUAL

    @cached_property
    def chance(self) -> Fraction:
        """The share of games that a correct program wins."""
        return chance_of_winning(game=self.game)

    @cached_property
    def p(self) -> float:
        """The two-sided p-value: the chance that a correct program gives a count as unlikely as this one."""
        return p_value(self.wins, self.games, float(self.chance))

    @property
    def p_is_approximate(self) -> bool:
        """True if the p-value comes from the normal curve."""
        return uses_normal_curve(self.games, float(self.chance))

    @cached_property
    def suspects(self) -> list[Suspect]:
        """The mistakes that fit the count, best fit first. There are none if the count fits the rules."""
        if self.p >= _FITS:
            return []
        fitting = fitting_mistakes(self.wins, self.games, self.game, max(_DOUBTFUL, self.p))
        return [Suspect(name, share, p_value(self.wins, self.games, float(share))) for name, share in fitting]

    @cached_property
    def candidates(self) -> list[Fraction]:
        """The shares won, lowest first, by all the programs that could give this count, right or wrong."""
        if self.p >= _FITS:
            fitting = fitting_mistakes(self.wins, self.games, self.game, _FITS)
            shares = [mistake.share for mistake in fitting]
        else:
            shares = [suspect.chance for suspect in self.suspects]
        if self.p >= _DOUBTFUL:
            shares.append(self.chance)
        return sorted(shares)

    @property
    def games_needed(self) -> int | None:
        """The games that would tell the candidates apart, or None if there are not two different shares."""
        shares = sorted(set(self.candidates))
        if self.p >= _FITS:
            pairs = [(self.chance, share) for share in shares if share != self.chance]
        else:
            pairs = list(pairwise(shares))
        return max((games_to_tell_apart(*pair) for pair in pairs), default=None)

    @property
    def advice(self) -> str:
        """What the count leaves open, and what would settle it. It is empty if nothing is left open."""
        if not self.candidates:
            return f"None of the usual mistakes fits it. {_ASK_FOR_PRINTOUT}"
        if self.games_needed is None:
            if self.suspects:
                return f"A mistake that fits is not proved. {_ASK_FOR_PRINTOUT}"
            return ""
        enough = f"about {counted(self.games_needed, 'game')}"
        if self.p >= _FITS:
            doubt = f"A run this short could also hide a mistake: {enough} would tell."
        else:
            doubt = f"More than one explanation fits, and {enough} would tell them apart."
        return f"{doubt} {_ASK_FOR_PRINTOUT}"

    @property
    def headline(self) -> str:
        """The verdict in a few words, with no full stop."""
        rules = "the rules of craps" if self.game.is_usual else "the rules of this game"
        if self.p >= _FITS:
            return f"That fits {rules}"
        if self.p >= _DOUBTFUL:
            return "That is unusual, but may be luck"
        return f"That does not fit {rules}"

    @property
    def reason(self) -> str:
        """The figures behind the verdict, and what to do next."""
        chance = float(self.chance)
        low, high = likely_counts(self.games, chance)
        words = [
            f"{counted(self.wins, 'win')} in {counted(self.games, 'game')} is "
            f"{_SHARE_WON.write(self.wins / self.games)}, "
            f"where {_SHARE_WON.write(chance)} is expected.",
            f"A correct program wins from {low:,} to {high:,} in 19 runs of 20.",
            f"Its chance of a count as unlikely as this one is {RARITY.write(self.p)}.",
        ]
        if self.p_is_approximate:
            words.append("At this size that chance comes from the normal approximation.")
        if not self.game.is_usual:
            words.insert(0, f"This is for {self.game.title}.")
        if self.advice:
            words.append(self.advice)
        return " ".join(words)

    def report(self) -> Report:
        """Return the verdict, with the mistakes that fit."""
        sentences = [f"{self.headline}.", self.reason]
        columns = (
            Column("mistake", "Mistakes that fit"),
            Column("p_win", "Wins", _SHARE_WON),
            Column("p_value", "P-value", RARITY, shown=False),
        )
        return Report(
            "a count of wins",
            Terms(
                f"Checked against {self.game.title}, with fair dice",
                {"wins": self.wins, "games": self.games, "game": self.game},
            ),
            sentences,
            figures=[
                Figure("p_value", "P-value", RARITY, self.p, shown=False),
                Figure("games_needed", "Games needed", COUNT, self.games_needed, shown=False),
            ],
            grids=[Grid("mistakes", columns, [(name, float(share), p) for name, share, p in self.suspects])],
            more_json=lambda: {
                "method": "normal approximation" if self.p_is_approximate else "exact binomial",
                "fits": self.p >= _FITS,
                "verdict": " ".join(sentences),
            },
        )


def claim_of(wins: object, games: object, game: GameRules = USUAL) -> Claim:
    """Make a Claim from counts as a person typed them, or raise an InputError that says what is wrong."""
    claim = Claim(parse_count(wins, "number of wins", least=0), parse_count(games), game)
    if claim.wins > claim.games:
        raise InputError(f"There cannot be more wins ({claim.wins:,}) than games ({claim.games:,}).")
    return claim
