"""The report of a ruling on a printout."""

from collections.abc import Iterator

from core.checking.referee.ruling import Ruling
from core.report.kinds import COUNT
from core.report.parts import Figure, Report, Terms
from core.text.formatting import counted

_LINES_BEFORE = 4  # shown above the line that breaks the rules
_WIDTH = 100


def _headline(ruling: Ruling) -> str:
    if ruling.parting:
        return f"The program breaks the rules at line {ruling.parting.line:,}."
    if not ruling.dice.fair:
        return "The rules are kept, but the dice are not fair."
    return f"The program keeps the rules in {counted(ruling.games, 'game')}."


def _reasons(ruling: Ruling) -> Iterator[str]:
    """Yield what broke the rules, the test of the dice, and the rules that were not put to the test."""
    if ruling.parting:
        yield ruling.parting.why
        if not ruling.dice.fair:
            yield ruling.dice.words
        return
    yield ruling.dice.words
    if ruling.unreached:
        yield f"Never reached: {'; '.join(ruling.unreached)}. The test games reach every rule."
    else:
        yield "The printout reached every rule."


def _excerpt(texts: list[str], last: int) -> str:
    """Return the printout's lines that lead up to this one, which is marked."""
    lines = []
    for number in range(max(1, last - _LINES_BEFORE), last + 1):
        text = "".join(filter(str.isprintable, texts[number - 1].expandtabs()))
        lines.append(f"{'>' if number == last else ' '} {number:>5}  {text[:_WIDTH]}")
    return "\n".join(lines)


def report_of(ruling: Ruling) -> Report:
    """Return the ruling, with the lines that lead up to any broken rule."""
    sentences = [_headline(ruling), *_reasons(ruling)]
    read = f"{counted(ruling.rolls, 'roll')} read, for {ruling.game.title}."
    line = ruling.parting.line if ruling.parting else None
    return Report(
        "a ruling on a printout",
        Terms(read, {"game": ruling.game}),
        sentences,
        figures=[
            Figure("games", "Games by the rules", COUNT, ruling.games, shown=False),
            Figure("rolls", "Rolls", COUNT, ruling.rolls, shown=False),
            Figure("line", "Line that breaks the rules", COUNT, line, shown=False),
        ],
        listing=_excerpt(ruling.texts, line) if line else "",
        more_json=lambda: {
            "fits": ruling.parting is None,
            "dice_fit": ruling.dice.fair,
            "never_reached": ruling.unreached,
            "verdict": " ".join([*sentences, read]),
        },
    )
