"""The report of a ruling on a printout."""

from core.checking.referee.decision import Decision
from core.report.kinds import COUNT
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.text.formatting import counted

_LINES_BEFORE = 4  # shown above the line that is wrong or in doubt
_WIDTH = 100


def _excerpt(texts: list[str], last: int) -> str:
    """Return the printout's lines that lead up to this one, which is marked."""
    lines = []
    for number in range(max(1, last - _LINES_BEFORE), last + 1):
        text = "".join(filter(str.isprintable, texts[number - 1].expandtabs()))
        lines.append(f"{'>' if number == last else ' '} {number:>5}  {text[:_WIDTH]}")
    return "\n".join(lines)


def _key_grid(decision: Decision) -> Grid:
    columns = [
        Column("shape", "Shape"),
        Column("meaning", "Taken to mean"),
        Column("other_numbers", "Its other numbers"),
        Column("lines", "Lines", COUNT),
    ]
    rows = [(entry.shape, entry.words, entry.note, len(entry.lines)) for entry in decision.key]
    return Grid("key", columns, rows, caption="The key", shown=False)


def report_of(decision: Decision) -> Report:
    """Return the ruling, with the lines that lead up to any that is wrong or in doubt."""
    sentences = [decision.headline, *decision.reasons]
    read = f"{counted(len(decision.rolls), 'roll')} read, for {decision.game.title}."
    marked = decision.line or decision.doubted_line
    return Report(
        "a ruling on a printout",
        Terms(read, {"game": decision.game}),
        sentences,
        figures=[
            Figure("games", "Games by the rules", COUNT, decision.games, shown=False),
            Figure("rolls", "Rolls", COUNT, len(decision.rolls), shown=False),
            Figure("line", "First wrong line", COUNT, decision.line, shown=False),
        ],
        grids=[_key_grid(decision)],
        listing=_excerpt(decision.texts, marked) if marked else "",
        more_json=lambda: {
            "ruling": decision.ruling.value,
            "fits": decision.ruling.fits,
            "dice_fit": decision.dice_fit,
            "never_reached": decision.unreached,
            "verdict": " ".join([*sentences, read]),
        },
    )
