"""Referee a craps program: play the rules alongside its printout, and find the first line where they part."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from core.checking.referee.dice import DiceTest, judge_dice
from core.checking.referee.games import Case, case_of, never_reached, totals_to_feed
from core.checking.referee.lines import Throw, read_line
from core.checking.referee.reading import Impossible, Report, Rolled, Verdict, readings, rolls_in
from core.checking.referee.words import VerdictWords
from core.game.game_rules import USUAL, GameRules
from core.game.rules import Event
from core.rolls.reader.read import document_of
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError, quoted
from core.text.formatting import listed

MOST_LINES = 200_000
_LONGEST_LINE = 2_000  # characters
_NAME_THE_WORDS = "name them with --win-words and --lose-words, or under Other words in the window"
_PLAIN_VERDICT = re.compile(r"\W*(?:you |game )?(?:win|won|lose|lost)\W*", re.IGNORECASE)


class Parting(NamedTuple):
    """The first line where a program and the rules part, and the reason."""

    line: int
    why: str


def _result(won: bool) -> str:
    return "won" if won else "lost"


def _why_impossible(throw: Throw, game: GameRules) -> str:
    """Return why the dice cannot show a roll, or an empty text if they can."""
    for face in throw.faces:
        if face not in game.faces:
            return f"has a die that shows {face}. A die runs from 1 to {game.sides}."
    if throw.faces and sum(throw.faces) != throw.total:
        return f"has a total of {throw.total}, but {listed(throw.faces)} make {sum(throw.faces)}."
    if throw.total not in game.totals:
        return f"has a roll of {throw.total}. Two dice make from 2 to {2 * game.sides}."
    return ""


class _Alongside:
    """Plays the rules alongside one reading of a printout, as far as they agree."""

    def __init__(self, reports: list[Report], texts: list[str], game: GameRules) -> None:
        self.reports = reports
        self.texts = texts
        self.game = game
        self.games = 0
        self.reached: set[Case] = set()
        self.point: int | None = None
        self.last: Rolled | None = None  # the latest roll that no verdict has followed
        self.story = ""  # of that roll
        self.due: bool | None = None  # the verdict that it calls for
        self.said: bool | None = None  # the latest verdict
        self.quiet_spans: list[range] = []  # the lines from each roll that decided nothing to the next
        self.unjudged = range(0)  # and those from a roll that got no verdict, though one was due
        self._cases: set[Case] = set()  # of the game under way
        self.parting = self._play()

    def _play(self) -> Parting | None:
        for report in self.reports:
            if isinstance(report, Impossible):
                why = f"has a roll that cannot be: {report.why}."
            elif isinstance(report, Rolled):
                why = _why_impossible(report.throw, self.game) or self._roll(report)
            else:
                why = self._verdict(report)
            if why:
                return Parting(report.line, f"Line {report.line:,} {why}")
        return None

    def _roll(self, roll: Rolled) -> str:
        if self.last is not None:
            span = range(self.last.line - 1, roll.line - 1)
            if self.due is not None:
                self.unjudged = span
                ended = f"the game was {_result(self.due)} on line {self.last.line:,}"
                return f"rolls again, but {ended}. {self.story.replace('this roll', 'that roll')}"
            self.quiet_spans.append(span)
        total = roll.throw.total
        event = self.game.event_of(self.point, total)
        self._cases.add(case_of(self.game, self.point, total))
        self.story = self._story(event, total)
        self.point = self.game.point_after(self.point, total)
        self.due = event.wins if self.point is None else None
        self.last = roll
        return ""

    def _story(self, event: Event, total: int) -> str:
        if self.point is not None:
            return f"The point was {self.point}, and this roll was {total}."
        if event is Event.POINT_SET:
            return f"The first roll was {total}, which only sets the point."
        return f"The first roll was {total}, which {'wins' if event.wins else 'loses'}."

    def _verdict(self, verdict: Verdict) -> str:
        claim = f"says the game is {_result(verdict.won)}."
        if self.last is None:
            is_plain = _PLAIN_VERDICT.fullmatch(self.texts[verdict.line - 1])
            if is_plain and self.said is not None and self.said != verdict.won:
                return f"{claim} It was already {_result(self.said)}, and no roll has been made since."
            return ""  # a title, or the same verdict in other words
        if verdict.won != self.due:
            return f"{claim} {self.story}" if verdict.is_sure else ""
        self.games += 1
        self.reached |= self._cases
        self.said = verdict.won
        self.last = None
        return ""

    def check_words_are_known(self) -> None:
        """Ask for the program's own words, if it seems to have ended a game with some that are not known."""
        if any(isinstance(report, Verdict) and report.won == self.due for report in self.reports):
            return
        quiet = {word for span in self.quiet_spans for at in span for word in self._words(at)}
        for at in self.unjudged:
            words = self._words(at) - quiet
            if at == self.unjudged[0] and not self.quiet_spans:
                continue  # nothing shows how an ordinary roll is worded
            if words - {"game", "point", "your", "the", "is"} and "point" not in self._words(at):
                line = quoted(self.texts[at].strip(), 40)
                raise InputError(
                    f"The game is {_result(bool(self.due))} at line {at + 1:,}, {line}, "
                    f"but no known word says so. If the program has its own words, {_NAME_THE_WORDS}."
                )

    def _words(self, at: int) -> set[str]:
        return set(re.findall(r"[^\W\d]{3,}", self.texts[at].lower()))


@dataclass(frozen=True)
class Ruling:
    """What the referee found in a printout."""

    game: GameRules
    games: int  # that were played by the rules, before any parting
    rolls: int
    parting: Parting | None
    dice: DiceTest
    unreached: list[str]
    texts: list[str]  # the lines of the printout


def _kindest(plays: Iterable[_Alongside]) -> _Alongside:
    """Return the first play that keeps the rules, or else the one that keeps them longest."""
    parted = []
    for play in plays:
        if play.parting is None:
            return play
        parted.append((play.parting.line, play))
    return max(parted, key=lambda pair: pair[0])[1]


def check_length(texts: list[str]) -> None:
    """Refuse a printout that has too many lines, or too long a line."""
    if len(texts) > MOST_LINES or max(map(len, texts), default=0) > _LONGEST_LINE:
        limit = f"{MOST_LINES:,} lines of {_LONGEST_LINE:,} characters"
        raise InputError(f"The printout is too long: the limit is {limit}. A few hundred games are plenty.")


def referee(
    source: Path | str,
    game: GameRules = USUAL,
    recipe: Recipe | None = None,
    words: VerdictWords | None = None,
) -> Ruling:
    """Referee a printout, which is a file or a text. Raise InputError if it does not show enough."""
    recipe = recipe or Recipe()
    words = words or VerdictWords()
    document = document_of(source, recipe)
    texts = document.lines
    check_length(texts)
    different = {text: read_line(text, words) for text in set(texts)}
    lines = [different[text] for text in texts]
    no_verdicts = InputError(
        "The printout has no verdicts, so there is nothing to referee. Have the program print each roll, and "
        f"win or lose after each game. If it has its own words, {_NAME_THE_WORDS}."
    )
    if not any(line.verdicts or line.may_be_verdict is not None for line in lines):
        raise no_verdicts
    found = rolls_in(document, lines, recipe, game)
    if not found:
        raise InputError('No rolls were found. Have the program print each one, as in "Rolled 3 + 4 = 7".')
    if not any(line.verdicts for line in lines[min(each.line for each in found) - 1 :]):
        raise no_verdicts
    play = _kindest(_Alongside(reports, texts, game) for reports in readings(found, lines))
    play.check_words_are_known()
    if play.parting is None and not play.games:
        raise no_verdicts
    throws = [report.throw for report in play.reports if isinstance(report, Rolled)]
    possible = [throw for throw in throws if not _why_impossible(throw, game)]
    if len(possible) < len(throws) or not throws:
        dice = DiceTest(False, "Some of the rolls are impossible with this game's dice.")
    elif [throw.total for throw in throws] == list(chain.from_iterable(totals_to_feed(game))):
        dice = DiceTest(True, "These are the rolls of the test games, so the dice are not tested.")
    else:
        dice = judge_dice(throws, game)
    return Ruling(game, play.games, len(throws), play.parting, dice, never_reached(game, play.reached), texts)
