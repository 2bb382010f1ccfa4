"""Check the totals that a program prints at the end of a run against its own games."""

from collections.abc import Iterator
from itertools import combinations, zip_longest

from core.checking.referee.decision import Finding
from core.checking.referee.figures import TABLE_ROWS, Stated, Truth
from core.checking.referee.money import Money
from core.checking.referee.scores import Score, is_share
from core.checking.referee.shapes import Slot
from core.checking.referee.words import BALANCE, LAST_BALANCE, NET, NO_FIGURE, PART, RATE, word_for
from core.checking.rulings import Ruling
from core.text.formatting import counted, percent


def _finding(ruling: Ruling, stated: Stated, words: str) -> Finding:
    return Finding(ruling, f"Line {stated.piece.line:,} {words}", stated.piece.line, stated.piece.shape.name)


def _wrong_count(summary: list[Stated], strange: list[Stated], truth: Truth) -> Iterator[Finding]:
    """Yield a count of wins or of losses that is wrong, though the summary is of these very games."""
    games = len(truth.games)
    true = {True: truth.wins, False: truth.losses}
    counts = [stated for stated in summary if stated.is_count]
    named = {won: [s for s in counts if word_for(s.label) is won and s.value != games] for won in true}
    halves = [(a, b) for a, b in combinations(counts, 2) if a.value + b.value == games]
    known = {*named[True], *named[False], *(stated for pair in halves for stated in pair)}
    if any(s.is_count and s not in known and not s.is_average and not RATE.search(s.label) for s in strange):
        return  # the summary may be of other games
    is_of_these = bool(halves) or any(stated.value == games for stated in counts)
    is_of_these |= any(stated.value == true[won] for won in true for stated in named[won])
    for won, noun in ((True, "wins"), (False, "losses")):
        if all(stated.value != true[won] for stated in named[won]):
            for stated in named[won]:
                is_wrong = stated in strange or stated.value == true[not won]
                is_alone = [each for each in strange if each.is_count] == [stated] and stated.value < true[
                    won
                ]
                is_quoted = games == 100 and truth.is_exact(stated)
                if is_wrong and (is_of_these or is_alone) and not (is_quoted or PART.search(stated.label)):
                    words = (
                        f"reports {stated.written} {noun}, but the program's own games have {true[won]:,}."
                    )
                    yield _finding(Ruling.WRONG, stated, words)
    for a, b in halves:
        if (a in strange or b in strange) and not {truth.wins, truth.losses} & {s.value for s in counts}:
            own = f"{counted(truth.wins, 'win')} and {truth.losses:,} lost"
            words = f"splits the games into {a.written} and {b.written}, but the program's own have {own}."
            yield _finding(Ruling.WRONG, a, words)


def _wrong_figure(summary: list[Stated], strange: list[Stated], truth: Truth) -> Iterator[Finding]:
    """Yield a percentage, an average or a sum of money that is wrong, where no other gives the true one."""
    games = len(truth.games)
    if any(stated.is_count and not stated.is_average and not RATE.search(stated.label) for stated in strange):
        return  # the summary may be of other games

    def is_given(part: int) -> bool:
        return any(is_share(part, games, stated.written) for stated in summary if not stated.is_count)

    for stated in summary:
        if truth.is_exact(stated):
            continue
        won = word_for(stated.label)
        is_a_share = stated.is_percentage or (
            won is not None and not stated.is_money and (not stated.is_count or RATE.search(stated.label))
        )
        is_swapped = is_a_share and won and is_share(truth.losses, games, stated.written)
        is_of_wins = (
            word_for(stated.piece.shape.name) is not None or won is not None or RATE.search(stated.label)
        )
        is_cut_to_nothing = not stated.value and truth.wins != truth.losses
        is_a_known_slip = is_cut_to_nothing or is_share(truth.wins, truth.losses, stated.written)
        is_a_share = is_a_share and (is_of_wins or is_a_known_slip) and not PART.search(stated.label)
        if is_a_share and (stated in strange or is_swapped) and not is_given(truth.wins):
            own = f"won {truth.wins:,} of {games:,} games, or {percent(truth.wins / games, 1)}"
            words = f"reports {stated.written}{'%' * stated.is_percentage}, but the program {own}."
            yield _finding(Ruling.WRONG, stated, words)
        elif stated not in strange:
            continue
        elif stated.is_average and not stated.is_money and won is None and not is_given(truth.rolls):
            own = f"{truth.rolls:,} rolls in {games:,} games make {truth.rolls / games:.2f}"
            yield _finding(Ruling.WRONG, stated, f"reports an average of {stated.written}, but {own}.")
        elif stated.is_money and truth.is_paid_up and LAST_BALANCE.search(stated.label):
            yield _wrong_last_balance(stated, truth)
        elif stated.is_money and not any(each.is_money and truth.is_main(each) for each in summary):
            yield from _wrong_money(stated, truth)


def _wrong_money(stated: Stated, truth: Truth) -> Iterator[Finding]:
    score = f"{counted(truth.wins, 'game')} won and {truth.losses:,} lost"
    if NET.search(stated.label) and (truth.balances or stated.value in truth.gross):
        yield _finding(Ruling.WRONG, stated, f"reports a net {stated.written}, which {score} do not make.")
    elif (
        BALANCE.search(stated.label)
        and truth.balances
        and not PART.search(stated.label)
        and stated.value not in truth.extremes
    ):
        yield _wrong_last_balance(stated, truth)


def _wrong_last_balance(stated: Stated, truth: Truth) -> Finding:
    words = f"ends with {stated.written}, but the last balance was {truth.balances[-1]:,.10g}."
    return _finding(Ruling.WRONG, stated, words)


def _has_its_main_figure(stated: Stated, summary: list[Stated], truth: Truth) -> bool:
    """Say whether the summary also gives the main figure that this number could be mistaken for."""

    def gives_share(part: int) -> bool:
        return any(not each.is_count and is_share(part, len(truth.games), each.written) for each in summary)

    is_of_a_result = word_for(stated.label) is not None
    if stated.value in truth.extremes:
        return any(each.value == truth.balances[-1] for each in summary)
    if stated.is_money:
        return any(each.is_money and truth.is_main(each) for each in summary)
    if stated.is_average or not (stated.is_count or stated.is_percentage or stated.value < 1):
        return is_of_a_result or gives_share(truth.rolls)
    if not stated.is_count and (is_of_a_result or RATE.search(stated.label) or not stated.value):
        return gives_share(truth.wins)
    like_wins = [each for each in summary if each.is_count and each.value == truth.wins]
    could_be_losses = truth.wins == truth.losses and len(like_wins) == 1
    gives_wins = any(word_for(each.label) or not could_be_losses for each in like_wins)
    return gives_wins or (gives_share(truth.wins) and not is_of_a_result)


def _wins_told_twice(summary: list[Stated], truth: Truth) -> list[Stated]:
    """Return a second line that gives the wins under another name, as money that ignores losses does."""
    alone = [each for each in summary if len(each.piece.numbers) == 1 and each.is_count]
    wins = [each for each in alone if each.value == truth.wins and word_for(each.label) is None]
    could_be_share = len(truth.games) == 100 and not any(each.is_percentage for each in summary)
    could_be_other = could_be_share or truth.wins in (truth.losses, len(truth.games), *truth.sums)
    return [] if could_be_other else wins[1:]


def _wins_or_money(summary: list[Stated], truth: Truth) -> list[Stated]:
    """Return the unnamed numbers that could be the wins, or money at 1 a game that ignores the losses.

    Such a number is taken for the wins only if the losses, the games or the share won come next.
    """
    games = len(truth.games)
    if truth.wins not in truth.gross:
        return []

    def bears_out(stated: Stated) -> bool:
        if stated.is_count and stated.value in (truth.losses, games):
            return True
        return is_share(truth.wins, games, stated.written)

    return [
        stated
        for stated, following in zip_longest(summary, summary[1:])
        if stated.value == truth.wins
        and not (stated.is_percentage or stated.is_money or stated.value == games)
        and not (word_for(stated.label) is not None or RATE.search(stated.label) or PART.search(stated.label))
        and not (following and bears_out(following))
    ]


def _strange(summary: list[Stated], truth: Truth, labels: set[float]) -> list[Stated]:
    """Return the numbers that are no figure of the games.

    A mistake often gives a lesser figure in place of a main one, such as the wins on the first roll for all
    the wins. So a lesser figure must be named as one, or stand beside the main figure of its kind.
    """
    strange = _wins_told_twice(summary, truth)
    for stated in summary:
        is_a_result = word_for(stated.label) is not None or stated.is_percentage or NET.search(stated.label)
        if truth.is_main(stated) or (stated.value in labels and not is_a_result):
            continue
        is_named = PART.search(stated.label) or len(stated.slot.values) >= TABLE_ROWS
        if not (truth.is_lesser(stated) and (is_named or _has_its_main_figure(stated, summary, truth))):
            strange.append(stated)
    return strange


def _judged(summary: list[Stated], truth: Truth, labels: set[float]) -> list[Finding]:
    strange = _strange(summary, truth, labels)
    wrong = [*_wrong_count(summary, strange, truth), *_wrong_figure(summary, strange, truth)]
    if wrong:
        return wrong
    if not strange:
        advice = "Print the losses just after the wins, or choose to ignore the line's numbers in the key."
        words = f"has {truth.wins:,}, which may be the wins, or money that leaves out the losses. {advice}"
        return [_finding(Ruling.UNSURE, stated, words) for stated in _wins_or_money(summary, truth)]
    if truth.is_exact(strange[0]) and not strange[0].is_count:
        advice = "If it is only quoted, choose to ignore the line's numbers in the key."
        words = f"has {strange[0].written}, an exact figure of the game and not of this run. {advice}"
        return [_finding(Ruling.UNSURE, strange[0], words)]
    words = (
        f"has {strange[0].written}, which does not match the {counted(len(truth.games), 'game')} printed "
        f"({truth.wins:,} won). Check how it is worked out. Print every game if some are left out, "
        "or choose to ignore the line's numbers in the key."
    )
    return [_finding(Ruling.UNSURE, strange[0], words)]


def _is_no_figure(slot: Slot) -> bool:
    """Say whether a number is something else than a result, such as the seconds that a run took."""
    return bool(NO_FIGURE.search(slot.before.rpartition(",")[2]) or NO_FIGURE.match(slot.after.lstrip()))


def check_summaries(score: Score, money: Money, slots: list[Slot], labels: set[float]) -> Iterator[Finding]:
    """Yield what is wrong with each run's summary, which may be of that run or of all the games so far."""
    play = score.play
    latest, pieces = play.rolls.latest, play.rolls.printout.pieces
    summaries: dict[int, list[Stated]] = {}
    for at, _, slot in sorted((at, each.place, each) for each in slots for at in each.shape.ats):
        if latest[at] >= 0 and not _is_no_figure(slot):
            summaries.setdefault(latest[at], []).append(Stated(pieces[at], slot))
    done = score.counts["games"]
    earlier = [-1]
    for index, summary in summaries.items():
        restart = max((end for end in play.rolls.run_ends if end < index), default=-1)
        starts = dict.fromkeys(done[since] for since in (max(earlier[-1], restart), restart, -1))
        ways = []
        for start in starts:
            if games := play.finished[start : done[index]]:
                ways.append(_judged(summary, Truth(score, money, games, labels), labels))
                if not ways[-1]:
                    break
        if ways and ways[-1]:
            yield ways[0][0]
            return
        earlier.append(index)
