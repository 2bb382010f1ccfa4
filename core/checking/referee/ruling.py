"""Weigh all that is found in a printout, and rule it right, wrong or unsure."""

from collections.abc import Iterator

from core.checking.referee import faults
from core.checking.referee.candidates import candidates, every_way
from core.checking.referee.decision import Decision, Finding, Throw
from core.checking.referee.dice import DiceTest, judge_dice
from core.checking.referee.flags import NO_FLAGS, Flags, Given, given_by
from core.checking.referee.games import case_of, never_reached
from core.checking.referee.key import NO_ROLL, Entry, Meaning, Settled
from core.checking.referee.numbers import Accounts
from core.checking.referee.play import Play, Rolls
from core.checking.referee.search import MOST_SHAPES, Found, search
from core.checking.referee.shapes import Printout, Shape, printouts_of, texts_of
from core.checking.referee.words import OTHER_BET
from core.checking.rulings import Ruling
from core.game.game_rules import USUAL, GameRules
from core.text.errors import quoted
from core.text.formatting import counted

_GAMES_THAT_SETTLE = 5
_NO_ROLLS = (
    'No rolls were found. Have the program print each one, as in "Rolled 3 + 4 = 7". '
    "A count of wins can be checked by itself."
)
_MOST_WORDINGS = 60  # of a roll
_LONE_LINES = 8  # with a wording of their own, that even one game may print
_NO_PATTERN = (
    "These lines vary too much to be a program's games. Hand in only what it prints, for at least 30 games."
)
_TOO_FEW_GAMES = "there are too few games to be sure of the key. Confirm it, or print more games."
_NO_VERDICTS = (
    "The printout has no verdicts. Have the program print win or lose after each game, "
    "or say in the key which lines do."
)


def referee(
    text: str, game: GameRules = USUAL, settled: Settled | None = None, flags: Flags = NO_FLAGS
) -> Decision:
    """Rule on a printout, with as much of its key as the user has settled.

    InputError is raised only for a text that is too long, and for a flag that cannot be followed.
    """
    texts = texts_of(text)
    spelled = flags.spelled_out(texts)
    ways = []
    printouts = printouts_of(spelled, ends_in_mid_line=not text.endswith(("\n", "\r")))
    if all(map(_surplus_shapes, printouts)):
        # The rest cannot change the ruling, and is slow to search.
        printouts = [each.opening(_surplus_shapes(each)[0].ats[0] + 1) for each in printouts]
    for printout in printouts:
        given = given_by(settled or {}, flags, printout, spelled)
        ways.append((search(printout, game, given), given))
        if not ways[-1][0].play.fault_count and len(ways[-1][0].play.points_seen) == 2:
            break
    found, given = max(ways, key=lambda way: (len(way[0].play.kept), -way[0].cost))
    return _Hearing(found, given, texts).decision(settled or {})


class _Hearing:
    """All that is found under one key."""

    def __init__(self, found: Found, given: Given, texts: list[str]) -> None:
        self._found, self._given, self._texts = found, given, texts
        self._play = play = found.play
        self._has_a_pattern = _has_a_pattern(play.rolls)
        has_games = self._has_a_pattern and bool(play.finished)
        self._accounts = Accounts(play, given.ignored) if has_games else None
        self._impossible = faults.impossible_roll(play.rolls)
        self._broken = list(faults.broken_rules(play)) if has_games else []
        self._dice = self._judge_dice()

    def _judge_dice(self) -> DiceTest:
        if not self._has_a_pattern:
            return DiceTest("The dice are not tested, since the rolls are in doubt.")
        if self._impossible and self._impossible.ruling is Ruling.WRONG:
            words = "Some of the rolls are impossible with this game's dice."
            return DiceTest(words, Finding(Ruling.WRONG, words))
        may_hide_rolls = any(finding.ruling is Ruling.UNSURE for finding in self._broken)
        if not self._play.finished or may_hide_rolls or self._impossible:
            return DiceTest("The dice are not tested, since some rolls may be missing.")
        test = judge_dice(self._play)
        rolls = self._play.rolls
        for shape, places in rolls.places.items():
            values = {row[place] for row in shape.rows for place in places.all}
            is_fixed = (
                len(values) == 1 and len(shape.rows) > _GAMES_THAT_SETTLE and values != {rolls.game.out}
            )
            if test.finding and is_fixed and shape.name not in self._given.rolls:
                advice = f"But {quoted(shape.name, 40)} may not be a roll. Say in the key what it means."
                return test._replace(finding=_doubted(test.finding, advice)._replace(shape=shape.name))
        return test

    def _findings(self) -> Iterator[Finding]:
        """Yield what is wrong or in doubt, the weightiest first."""
        play = self._play
        if not play.rolls.all or not play.finished:
            yield Finding(Ruling.UNSURE, _NO_VERDICTS if play.rolls.all else _NO_ROLLS)
            return
        if self._accounts is None:
            yield Finding(Ruling.UNSURE, _NO_PATTERN)
            return
        of_rules = [*filter(None, [self._impossible]), *self._broken]
        of_rules.sort(key=lambda finding: (finding.ruling is not Ruling.WRONG, finding.line))
        if self._impossible and self._impossible.ruling is Ruling.UNSURE:
            of_rules = [self._impossible]
        if of_rules:
            yield from map(self._if_settled, of_rules)
            return
        at_odds = list(faults.words_at_odds(play, set(self._given.verdicts)))
        yield from at_odds
        others = [*filter(None, [self._dice.finding]), *self._accounts.findings]
        if at_odds or all(faults.hides_first_roll(play, won) for won in (True, False)):
            # Games that are decided at once may be told in words alone, and so be missing from every count.
            others = [_doubted(finding, faults.PRINT_EVERY_ROLL) for finding in others]
        yield from map(self._if_settled, others)
        yield from self._unproved()

    def _if_settled(self, finding: Finding) -> Finding:
        """Return an accusation as a doubt, unless the key that it rests on is settled."""
        play = self._play
        assert self._accounts is not None
        if finding.ruling is not Ruling.WRONG:
            return finding
        if self._accounts.may_be_rolls:
            doubt = self._accounts.may_be_rolls[0]
            return doubt._replace(words=f"{finding.words} But the key is in doubt. {doubt.words}")
        if self._found.rival is not None:
            advice = (
                f"But the program follows the rules if {quoted(self._found.rival, 40)} is read another way."
            )
            return _doubted(finding, f"{advice} Say in the key what it means.")._replace(
                shape=self._found.rival
            )
        is_users = bool(self._given.verdicts) and all(s.name in self._given.verdicts for s in play.verdicts)
        if play.faulty and not is_users and any(map(OTHER_BET.search, play.rolls.printout.shapes)):
            return _doubted(finding, "But a bet on don't pass turns the results round. Print only pass bets.")
        if self._are_verdicts_settled():
            return finding
        return _doubted(finding, f"But {_TOO_FEW_GAMES}")

    def _are_verdicts_settled(self) -> bool:
        """Say whether the verdicts are plain, or the user's, or borne out by enough games."""
        play = self._play
        is_plain = all(
            shape.says is won or shape.name in self._given.verdicts for shape, won in play.verdicts.items()
        )
        has_both = {game.won for game in play.kept} == {True, False}
        return is_plain or (has_both and len(play.kept) >= _GAMES_THAT_SETTLE)

    def _unproved(self) -> Iterator[Finding]:
        """Yield a doubt unless the verdicts are borne out, and a point is seen to be made and to be lost."""
        yield from faults.lone_verdicts(self._play, set(self._given.verdicts))
        seen = self._play.points_seen
        unseen = [word for won, word in ((True, "made"), (False, "lost")) if won not in seen]
        if unseen and self._play.rolls.game.points:
            kept = f"The program follows the rules in {counted(len(self._play.kept), 'game')}"
            words = f"{kept}, but no point is seen to be {' or '.join(unseen)}. Print at least 30 games."
            yield Finding(Ruling.UNSURE, words)
        elif not self._are_verdicts_settled():
            yield Finding(Ruling.UNSURE, f"The program seems to follow the rules, but {_TOO_FEW_GAMES}")

    def decision(self, settled: Settled) -> Decision:
        """Return the ruling, with the key."""
        play, game = self._play, self._play.rolls.game
        findings = sorted(self._findings(), key=lambda finding: finding.ruling is not Ruling.WRONG)
        first = findings[0] if findings else Finding(Ruling.RIGHT, "")
        line = first.line if first.ruling is Ruling.WRONG else None
        games = sum(line is None or play.rolls.line_of(kept.last) <= line for kept in play.kept)
        headline = self._headline(first, games)
        unreached = _unreached(play)
        reasons = [finding.words for finding in findings if finding.ruling is first.ruling][:3]
        if first.ruling is Ruling.RIGHT:
            missed = f"Never reached: {'; '.join(unreached)}. The test games reach every rule."
            reasons = [self._dice.words, missed if unreached else "The printout reached every rule."]
        elif not self._dice.fits and self._dice.words not in reasons and first.ruling is Ruling.WRONG:
            reasons.append(self._dice.words)
        doubted = {finding.shape for finding in findings if first.ruling is Ruling.UNSURE}
        return Decision(
            game=game,
            ruling=first.ruling,
            games=games,
            games_played=len(play.finished),
            headline=headline,
            feedback=first.words or headline,
            reasons=reasons,
            line=line,
            doubted_line=first.line if first.ruling is Ruling.UNSURE else None,
            rolls=[Throw(roll.total, roll.faces) for roll in play.rolls.all],
            dice_fit=self._dice.fits or first.ruling is not Ruling.WRONG,
            unreached=unreached,
            key=[self._entry(shape, settled, doubted) for shape in play.rolls.printout.shapes.values()],
            texts=self._texts,
        )

    def _headline(self, first: Finding, games: int) -> str:
        if first.ruling is Ruling.RIGHT:
            return f"The program follows the rules in {counted(games, 'game')}."
        if first.ruling is Ruling.UNSURE:
            return "This printout does not settle whether the program is right."
        if self._impossible or self._broken:
            return f"The program breaks the rules at line {first.line:,}."
        if first == self._dice.finding:
            return "The program follows the rules, but the dice are not fair."
        return f"The program follows the rules, but a number on line {first.line:,} is wrong."

    def _entry(self, shape: Shape, settled: Settled, doubted: set[str | None]) -> Entry:
        rolls = self._play.rolls
        roll, won = rolls.places.get(shape, NO_ROLL), self._play.verdicts.get(shape)
        meaning = Meaning(roll, won, shape.name in self._given.ignored)
        ways = [NO_ROLL, roll, *candidates(shape, rolls.game)[:3], *every_way(shape)]
        choices = [
            *(Meaning(way, won) for way in ways),
            *(Meaning(roll, said) for said in (True, False, None)),
        ]
        choices += [Meaning(won=won, ignored=True)] if shape.slots else []
        lines = tuple(dict.fromkeys(rolls.printout.pieces[at].line for at in shape.ats))
        return Entry(
            shape=shape.name,
            sample=self._texts[lines[0] - 1].strip(),
            lines=lines,
            numbers=len(shape.slots),
            meaning=meaning,
            choices=tuple(dict.fromkeys([*choices, meaning])),
            is_settled=shape.name in settled,
            note=self._accounts.note_on(shape) if self._accounts else "",
            is_doubted=shape.name in doubted,
        )


def _surplus_shapes(printout: Printout) -> list[Shape]:
    """Return the shapes with numbers that come after as many as one program could have."""
    return [shape for shape in printout.shapes.values() if shape.rows[0]][MOST_SHAPES:]


def _has_a_pattern(rolls: Rolls) -> bool:
    """Say whether a text could come from a few print statements. In prose or code, few lines come twice."""
    shapes = rolls.printout.shapes.values()
    if len(rolls.places) > _MOST_WORDINGS or _surplus_shapes(rolls.printout):
        return False
    lone = sum(len(shape.ats) == 1 for shape in shapes)
    repeated_rolls = sum(len(shape.ats) for shape in rolls.places if len(shape.ats) > 1)
    return lone <= _LONE_LINES + repeated_rolls


def _doubted(finding: Finding, advice: str) -> Finding:
    if finding.ruling is not Ruling.WRONG:
        return finding
    return finding._replace(ruling=Ruling.UNSURE, words=f"{finding.words} {advice}")


def _unreached(play: Play) -> list[str]:
    """Return the rules that no game put to the test."""
    game, rolls = play.rolls.game, play.rolls.all
    seen = {
        (rolls[kept.first].total if index > kept.first else None, rolls[index].total)
        for kept in play.kept
        for index in range(kept.first, kept.last + 1)
    }
    return never_reached(game, {case_of(game, point, total) for point, total in seen})
