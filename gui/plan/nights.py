"""The nights that succeed and the nights that fail, side by side and of one size."""

from PySide6.QtWidgets import QFrame, QWidget

from core.planning.nights import Nights
from gui.theme import theme
from gui.widgets.controls import Stat, label, restyle, show_text
from gui.widgets.layout import column, row

_LOW_WINDOW = 620  # pixels


def is_in_low_window(widget: QWidget) -> bool:
    """Say whether the window is so low that a plan needs smaller type, and must leave some detail out."""
    return widget.window().height() < theme.px(_LOW_WINDOW)


class NightCard(QFrame):
    """How often one kind of night comes, and what the player goes home with."""

    def __init__(self, tone: str) -> None:
        super().__init__()
        self._tone = tone
        self.setProperty("role", "card")
        self.stat = Stat("", "hero")
        restyle(self.stat.name, "role", "strong")
        self.going_home = label("", wrap=True)
        self.note = label("", "muted", wrap=True)
        self._column = column(self.stat, self.going_home, self.note, None, spacing=2)
        self.setLayout(self._column)

    def present(self, nights: Nights, *, is_low: bool, is_wordy: bool) -> None:
        self.stat.name.setText(nights.title)
        self.stat.show_value(nights.how_often, self._tone)
        self.going_home.setText(nights.going_home)
        show_text(self.note, nights.note)
        restyle(self.note, "role", "small" if is_low else "muted")
        restyle(self.stat.value, "role", "title" if is_low or is_wordy else "hero")
        margin = 5 if is_low else 14
        self._column.setContentsMargins(margin + 2, margin, margin + 2, margin)


class BothNights(QWidget):
    """A card for the `good` nights, and one for the `bad`."""

    def __init__(self) -> None:
        super().__init__()
        self.good, self.bad = NightCard("gain"), NightCard("loss")
        self.setLayout(row((self.good, 1), (self.bad, 1), spacing=6))

    def present(self, nights: tuple[Nights, Nights], *, is_low: bool) -> None:
        """Show both kinds of night. In a low window they are smaller."""
        is_wordy = any(" " in each.how_often for each in nights)  # such as "under 0.1%"
        for card, each in zip((self.good, self.bad), nights, strict=True):
            card.present(each, is_low=is_low, is_wordy=is_wordy)
