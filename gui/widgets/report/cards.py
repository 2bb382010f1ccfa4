"""Cards for a report's leading figures."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QFrame, QWidget

from core.report.kinds import Money
from core.report.parts import Figure
from gui.widgets.controls import Stat, label, restyle, show_text, tone_of
from gui.widgets.layout import column, row

_LONGEST_IN_LARGE_TYPE = 13  # characters
# Pixels between cards in a row. Those with no border to part them need more.
_BOXED_GAP = 8
_UNBOXED_GAP = 15


def _notes(figure: Figure) -> str:
    """Return what stands under a figure: what was expected, and how sure it is."""
    expected = f"Expected {figure.expected_words}" if figure.expected_words else ""
    certainty = f"95%: {figure.certainty}" if figure.certainty and not figure.exact else figure.certainty
    return "\n".join(filter(None, (expected, certainty, figure.note)))


def _tone(figure: Figure) -> str:
    is_gain_or_loss = isinstance(figure.kind, Money) and figure.kind.signed
    return tone_of(figure.value or 0) if is_gain_or_loss else ""


class FigureCard(QFrame):
    """One figure under its label, with its notes."""

    def __init__(self, *, boxed: bool) -> None:
        super().__init__()
        if boxed:
            self.setProperty("role", "card")
        self.stat, self.notes = Stat(""), label("", "small", wrap=True)
        self.setLayout(column(self.stat, self.notes, None, spacing=2, margin=9 if boxed else 0))

    def show_figure(self, figure: Figure, role: str) -> None:
        """Show a figure in the type that `role` names."""
        restyle(self.stat.value, "role", role)
        self.stat.name.setText(figure.label)
        self.stat.show_value(figure.words, _tone(figure))
        show_text(self.notes, _notes(figure))


class FigureCards(QWidget):
    """A card for each figure, in a row or `stacked`. Cards that are not `boxed` suit a panel with a border.

    `cards` holds those on show, by their figures' keys. Where height is short, `says_exact` can be turned
    off to save a line under exact figures. An estimate always shows its interval.
    """

    def __init__(
        self, role: str = "figure", *, boxed: bool = True, stacked: bool = False, says_exact: bool = True
    ) -> None:
        super().__init__()
        self._role, self._boxed, self._stacked = role, boxed, stacked
        self._says_exact = says_exact
        self.cards: dict[str, FigureCard] = {}
        self._layout = column() if stacked else row(spacing=_BOXED_GAP if boxed else _UNBOXED_GAP)
        self.setLayout(self._layout)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        """Show these figures in place of the last. If one has many digits, they all get smaller type."""
        if not self._says_exact:
            figures = [replace(each, exact=False, interval=None) if each.exact else each for each in figures]
        if list(self.cards) != [figure.key for figure in figures]:
            self._make_cards(figures)
        is_crowded = any(len(figure.words) > _LONGEST_IN_LARGE_TYPE for figure in figures)
        for figure in figures:
            card = self.cards[figure.key]
            card.show_figure(figure, "heading" if is_crowded else self._role)
            if not self._stacked:
                lines = (figure.label, *_notes(figure).split("\n"))
                self._layout.setStretchFactor(card, max(*map(len, lines), 2 * len(figure.words)))

    def _make_cards(self, figures: Sequence[Figure]) -> None:
        for card in self.cards.values():
            self._layout.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.cards = {figure.key: FigureCard(boxed=self._boxed) for figure in figures}
        for card in self.cards.values():
            self._layout.addWidget(card)
            card.show()
