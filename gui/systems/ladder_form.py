"""The part of the builder that asks for a line bet, place bets, and what to do on each of their hits."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QWidget

from core.game.rules import points
from core.strategy.writing.ladders import (
    HITS,
    LINES,
    NUMBERS,
    ODDS,
    OWN_STAKES,
    STEPS,
    Hit,
    Ladder,
    LineBet,
    steps_reached,
)
from core.strategy.writing.recipes import dealer_rounds_odds
from core.table.house_rules import HouseRules
from gui.systems.first_bet import FirstBet, whole_dollars
from gui.theme import zoomed
from gui.widgets.controls import button, combo, label
from gui.widgets.field import Field, captioned
from gui.widgets.layout import column, frame, row

_FIRST_STEPS = ("Press it one unit", "Collect", "Regress to the minimum")
_NO_LINE = "No line bet"
_NO_NUMBERS = "No place bets"
_NUMBERS_IN_A_ROW = 6


class HitRow(QWidget):
    """A choice of what to do on one hit, with a field for dollars if that step takes any."""

    changed = Signal()

    def __init__(self, name: str, error: QLabel) -> None:
        super().__init__()
        self.step = combo(name, [(step, None) for step in STEPS])
        self.step.setMinimumContentsLength(8)
        self.step.setSizeAdjustPolicy(self.step.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.dollars = Field(f"{name}, $", whole_dollars, error, "$30")
        zoomed(self.dollars.setFixedWidth, 60)
        self.setLayout(row((self.step, 1), self.dollars, spacing=4))
        self.dollars.hide()
        self.step.currentIndexChanged.connect(self._follow_step)
        self.dollars.textChanged.connect(self.changed)

    def _follow_step(self) -> None:
        self.dollars.setVisible(STEPS[self.step.currentText()].takes_dollars)
        self.changed.emit()

    def hit(self) -> Hit:
        """Return what is chosen, or raise InputError if dollars that will be used are wrong."""
        step = self.step.currentText()
        if self.isEnabled() and STEPS[step].takes_dollars:
            return Hit(step, self.dollars.value())
        return Hit(step)


class LineForm(QWidget):
    """A choice of line bet, with its size and its odds."""

    changed = Signal()

    def __init__(self, rules: HouseRules, error: QLabel) -> None:
        super().__init__()
        self._rounds_odds = dealer_rounds_odds(rules)
        self.bet = combo("Line bet", [(name, None) for name in (_NO_LINE, *LINES)])
        self.odds = combo("Odds behind it", [(name, None) for name in ODDS])
        self.first_bet = FirstBet("On the line", error)
        self.odds_dollars = Field("Odds, $", whole_dollars, error, "$30")
        zoomed(self.odds_dollars.setFixedWidth, 60)
        self.setLayout(
            column(row((self.bet, 1), (self.odds, 1), self.odds_dollars, spacing=4), self.first_bet)
        )
        for choice in (self.bet, self.odds):
            choice.currentIndexChanged.connect(self._follow_choices)
        self.first_bet.changed.connect(self.changed)
        self.odds_dollars.textChanged.connect(self.changed)
        self._follow_choices()

    @property
    def _takes_dollars(self) -> bool:
        return "{dollars}" in ODDS[self.odds.currentText()]

    def _follow_choices(self) -> None:
        has_a_bet = self.bet.currentText() in LINES
        self.odds.setEnabled(has_a_bet)
        self.first_bet.setVisible(has_a_bet)
        self.odds_dollars.setVisible(has_a_bet and self._takes_dollars)
        self.changed.emit()

    def fill(self, line: LineBet) -> None:
        """Show a line bet whose size is in dollars."""
        self.bet.setCurrentText(line.bet)
        self.first_bet.amount.setText(f"${line.size}")
        self.odds.setCurrentText(line.odds)
        if line.odds_dollars:
            self.odds_dollars.setText(f"${line.odds_dollars}")

    def line(self) -> LineBet | None:
        """Return the line bet if one is chosen, or raise InputError if an amount is wrong."""
        if self.bet.currentText() not in LINES:
            return None
        return LineBet(
            self.bet.currentText(),
            self.first_bet.amount.value(),
            self.first_bet.in_dollars,
            self.odds.currentText(),
            self.odds_dollars.value() if self._takes_dollars else 0,
            self._rounds_odds,
        )


def _dollars_or_nothing(text: str) -> int:
    return 0 if text.strip("$0 ") == "" else whole_dollars(text)


class OwnStakes(QWidget):
    """A field for the dollars placed on each of these numbers. An empty one is no bet."""

    changed = Signal()

    def __init__(self, numbers: Iterable[int], error: QLabel) -> None:
        super().__init__()
        self.fields = {number: Field(f"On {number}", _dollars_or_nothing, error) for number in numbers}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for index, field in enumerate(self.fields.values()):
            grid.addLayout(captioned(field), *divmod(index, _NUMBERS_IN_A_ROW))
            field.textChanged.connect(self.changed)

    def stakes(self) -> tuple[tuple[int, int], ...]:
        """Return each number that has a bet with its dollars, or raise InputError if any is wrong."""
        return tuple((number, field.value()) for number, field in self.fields.items() if field.value())


class LadderForm(QWidget):
    """A form for a line bet and a press-and-regress ladder. The label `error` tells of a wrong number."""

    changed = Signal()

    def __init__(self, rules: HouseRules, error: QLabel) -> None:
        super().__init__()
        self._more: tuple[str, ...] = ()
        self.line = LineForm(rules, error)
        self.line.changed.connect(self.changed)
        self.numbers = combo("Place", [(name, None) for name in (*NUMBERS, OWN_STAKES, _NO_NUMBERS)])
        self.numbers.currentIndexChanged.connect(self._follow_numbers)
        self.own_stakes = OwnStakes(points(crapless=rules.crapless), error)
        self.own_stakes.changed.connect(self.changed)
        self.first_bet = FirstBet("On each number", error)
        self.first_bet.changed.connect(self.changed)
        self._rows = QFormLayout()
        self._rows.setVerticalSpacing(4)
        self.hits = [self._add_row(f"{hit} hit", error) for hit in HITS]
        self.later = self._add_row("Later hits", error)
        for hit, step in zip(self.hits, _FIRST_STEPS, strict=False):
            hit.step.setCurrentText(step)
        self.add_button = button("Add a hit", lambda: self._show_hits(self._shown + 1))
        self.remove_button = button("Remove a hit", lambda: self._show_hits(self._shown - 1))
        numbers = row(label("Place", "muted"), (self.numbers, 1))
        buttons = row(self.add_button, self.remove_button)
        self._steps = frame(column(self._rows, buttons, spacing=6))
        self.setLayout(column(self.line, numbers, self.first_bet, self.own_stakes, self._steps, spacing=6))
        for hit in (*self.hits, self.later):
            hit.changed.connect(self._step_changed)
        self._show_hits(len(_FIRST_STEPS))
        self._follow_numbers()

    def fill(self, ladder: Ladder) -> None:
        """Show a ladder that was taken from a felt. Its further lines stay in whatever the form writes."""
        self._more = ladder.more
        if ladder.line:
            self.line.fill(ladder.line)
        self.numbers.setCurrentText(OWN_STAKES if ladder.own_stakes else _NO_NUMBERS)
        for number, dollars in ladder.own_stakes:
            self.own_stakes.fields[number].setText(f"${dollars}")
        for hit_row, hit in zip(self.hits, ladder.hits, strict=False):
            hit_row.step.setCurrentText(hit.step)
        self._show_hits(len(ladder.hits))

    def _follow_numbers(self) -> None:
        numbers = self.numbers.currentText()
        self.first_bet.setVisible(numbers in NUMBERS)
        self.own_stakes.setVisible(numbers == OWN_STAKES)
        self._steps.setVisible(numbers != _NO_NUMBERS)
        self.changed.emit()

    def _add_row(self, name: str, error: QLabel) -> HitRow:
        hit = HitRow(name, error)
        self._rows.addRow(label(name, "muted"), hit)
        return hit

    def _show_hits(self, count: int) -> None:
        """Show a row for each of this many hits."""
        self._shown = count
        for index, hit in enumerate(self.hits):
            self._rows.setRowVisible(hit, index < count)
        self._step_changed()

    def _step_changed(self) -> None:
        """Grey out the hits that cannot come about, such as those after the bets are taken down."""
        rows = (*self.hits[: self._shown], self.later)
        reached = steps_reached([hit.step.currentText() for hit in rows])
        for index, hit in enumerate(rows):
            hit.setEnabled(index < reached)
        self.add_button.setEnabled(self._shown < len(HITS) and self.later.isEnabled())
        self.remove_button.setEnabled(self._shown > 1)
        self.changed.emit()

    def ladder(self, win: int, loss: int) -> Ladder:
        """Return the ladder with these limits in dollars, or raise InputError if an amount is wrong."""
        ladder = Ladder(OWN_STAKES, 0, (), win=win, loss=loss, line=self.line.line(), more=self._more)
        numbers = self.numbers.currentText()
        if numbers == _NO_NUMBERS:
            return ladder
        hits = tuple(hit.hit() for hit in self.hits[: self._shown])
        ladder = ladder._replace(numbers=numbers, hits=hits, later=self.later.hit())
        if numbers == OWN_STAKES:
            return ladder._replace(own_stakes=self.own_stakes.stakes())
        return ladder._replace(size=self.first_bet.amount.value(), in_dollars=self.first_bet.in_dollars)
