"""The felt shows the bets in a `View`, and reports what the player does to them.

Each bet has a spot. The centre bets, the hop bets and any repeaters share one area, as panels of which one
is shown at a time.
"""

from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QRadialGradient,
    QResizeEvent,
)
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from core.table.house_rules import HouseRules
from core.table.live.stickman import result_words
from core.table.record import RollRecord, View
from core.text.formatting import money
from gui.felt import places
from gui.felt.arrows import ARROWS, nearest
from gui.felt.point import paint_puck
from gui.felt.spot import Shown, Spot
from gui.theme import theme
from gui.widgets.controls import button, tone_of
from gui.widgets.painting import canvas

Key = Qt.Key
_MOST_STRETCH = 1.5  # how much more the layout may be stretched one way than the other
_MOST_SCALE = 1.5  # of its least size
_MOST_HEIGHT_SCALE = 1.3  # so that the simple felt is whole on a small screen with enlarged text
_PANEL_TYPE = 11  # pixels
_PUCK_SHARE = 0.95  # of its place; the rest is for its rim


@lru_cache(16)
def _names_on(layout: places.FeltLayout, rules: HouseRules) -> set[str]:
    return {place.name for place in layout.places(rules)}


class Felt(QWidget):
    """The betting layout. Only a `playable` one takes clicks and keys."""

    # Each carries a bet's name.
    added = Signal(str)
    taken = Signal(str)
    emptied = Signal(str)
    toggled = Signal(str)
    pointed = Signal(str)
    typed = Signal(str)  # the first digit of an amount

    def __init__(self, *, playable: bool, layout: places.FeltLayout = places.WHOLE) -> None:
        super().__init__()
        self._playable = playable
        self.chosen_layout = self._layout = layout  # the whole table stands in while a bet needs it
        self._rules: HouseRules | None = None
        self._point: int | None = None
        self._cloth: tuple[object, QPixmap] | None = None
        self.spots: dict[str, Spot] = {}
        self.current = "pass"
        self._held: dict[str, int] = {}  # the cents that each panel last showed
        self._tabs: dict[str, QPushButton] = {}
        for name in places.PANELS:
            tab = button(name, partial(self.show_panel, name), "panel")
            self._tabs[name] = tab
            tab.setParent(self)
            tab.setCheckable(True)
        self.panels: dict[str, QPushButton] = {}  # the tabs of the panels that this layout has
        self._shows_rare_bets = False
        self._presented: tuple[View, RollRecord | None, View | None] | None = None
        self.more_button = button("More", self._switch_rare_bets, "panel")
        self.more_button.setParent(self)
        self.setAccessibleName("The felt")
        theme.changed.connect(self._set_least_size)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_rules(self, rules: HouseRules) -> None:
        """Lay the felt for this table."""
        if rules != self._rules:
            self.current = "pass"
            self._presented = None
            self._lay(rules, self._layout_for(rules, set()))

    def _set_least_size(self) -> None:
        # Its words grow with the felt, so it need never be wider than the narrowest window.
        scale = min(theme.scale, _MOST_SCALE)
        width, height = self._layout.least
        self.setMinimumSize(round(width * scale), round(height * min(scale, _MOST_HEIGHT_SCALE)))
        for each in self.findChildren(QPushButton):
            if each.property("role") == "panel":
                each.setStyleSheet(f"font-size: {round(_PANEL_TYPE * scale)}px")

    def _lay(self, rules: HouseRules, layout: places.FeltLayout) -> None:
        """Replace all the spots with those of this layout under these rules."""
        had_focus = any(spot.hasFocus() for spot in self.spots.values())
        for spot in self.spots.values():
            spot.blockSignals(True)
            spot.hide()
            spot.deleteLater()
        self._rules, self._layout = rules, layout
        self._set_least_size()
        self.spots = {place.name: Spot(place, self) for place in layout.places(rules)}
        for name, spot in self.spots.items():
            spot.setEnabled(self._playable)
            spot.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            spot.clicked.connect(partial(self._click, name))
            spot.focused.connect(self._focus)
            spot.hovered.connect(self._hover)
            spot.right_clicked.connect(self.taken)
            spot.middle_clicked.connect(self.toggled)
        self._show_buttons()
        if self.current not in self.spots:
            self.current = "pass"
        self._make_current(self.current)
        self._arrange()
        self.show_panel(self.spots[self.current].place.panel or places.CENTRE)
        if had_focus:
            self.setFocus()
        self.update()

    def _show_buttons(self) -> None:
        """Show a tab for each panel that has spots, and on the whole table the button for the rare bets."""
        with_spots = {spot.place.panel for spot in self.spots.values()}
        self.panels = {name: tab for name, tab in self._tabs.items() if name in with_spots}
        for name, tab in self._tabs.items():
            tab.setVisible(name in self.panels)
        self.more_button.setVisible(self._playable and bool(self.panels))

    def _switch_rare_bets(self) -> None:
        self._shows_rare_bets = not self._shows_rare_bets
        if self._presented:
            self.present(*self._presented)

    def _update_more_button(self, bets: set[str]) -> None:
        """Say on the button what it would do. It cannot hide a box that one of these bets is using."""
        assert self._rules
        in_use = not bets <= _names_on(places.WHOLE, self._rules)
        words = "Show the put and place-to-lose boxes"
        if in_use:
            words = "The put and place-to-lose boxes stay while one is in use"
        elif self._shows_rare_bets:
            words = "Hide the put and place-to-lose boxes"
        self.more_button.setText("Less" if self._shows_rare_bets else "More")
        self.more_button.setEnabled(not in_use)
        self.more_button.setToolTip(words)
        self.more_button.setAccessibleName(words)

    def _next_panel(self) -> str:
        """Return the panel after the one that is shown, or after the last the first."""
        names = list(self.panels)
        shown = next(at for at, tab in enumerate(self.panels.values()) if tab.isChecked())
        return names[(shown + 1) % len(names)]

    def show_panel(self, panel: str) -> None:
        """Show one of the panels, and move the current spot if that would hide it."""
        for name, tab in self.panels.items():
            tab.setChecked(name == panel)
        if self.spots[self.current].place.panel not in ("", panel):
            had_focus = self.spots[self.current].hasFocus()
            self._make_current(next(name for name, spot in self.spots.items() if spot.place.panel == panel))
            self.spots[self.current].show()
            if had_focus:
                self.setFocus()
        for spot in self.spots.values():
            spot.setVisible(spot.place.panel in ("", panel))

    def present(self, view: View, record: RollRecord | None = None, ghosts: View | None = None) -> None:
        """Show the bets in `view`, and what the roll in `record` did to them.

        `ghosts` is the table as it could be. Where its stakes differ, they are shown as outlines.
        """
        assert self._rules
        self._presented = view, record, ghosts
        results: dict[str, tuple[str, str]] = {}
        if record:
            for result in record.results:
                results[result.bet] = (result_words(result, record.total), tone_of(result.gain_cents))
        proposed = ghosts.stakes if ghosts else view.stakes
        self._make_room_for({*view.stakes, *proposed, *results})

        held = dict.fromkeys(self.panels, 0)
        for name, spot in self.spots.items():
            stake = view.stakes.get(name, 0)
            wanted = proposed.get(name, 0)
            words, tone = results.get(name, ("", ""))
            shown = Shown(
                stake=stake,
                resting=name in view.resting,
                result=words,
                tone=tone,
                marks=view.marks.get(name, ()),
                progress=view.progress.get(name, ""),
                puck=name == f"place {view.point}",
                ghost=None if wanted == stake else wanted,
            )
            spot.present(shown)
            if spot.place.panel:
                held[spot.place.panel] += max(stake, wanted)
        self._update_panels(held)

        if view.point != self._point:
            self._point = view.point
            self.update(self.puck_rest())

    def _layout_for(self, rules: HouseRules, bets: set[str]) -> places.FeltLayout:
        """Return the chosen layout if it has a spot for each of these bets, and a fuller one if not."""
        if self.chosen_layout is not places.WHOLE and bets <= _names_on(self.chosen_layout, rules):
            return self.chosen_layout
        if self._shows_rare_bets or not bets <= _names_on(places.WHOLE, rules):
            return places.WITH_RARE_BETS
        return places.WHOLE

    def _make_room_for(self, bets: set[str]) -> None:
        """Lay the felt again if these bets, or the player's choice, call for another layout."""
        assert self._rules
        layout = self._layout_for(self._rules, bets)
        if layout is places.WITH_RARE_BETS:
            # Once used they stay, so that the boxes do not shift under the pointer when a bet ends.
            self._shows_rare_bets = True
        if layout is not self._layout:
            self._lay(self._rules, layout)
        self._update_more_button(bets)

    def _update_panels(self, held: dict[str, int]) -> None:
        """Write on each panel's tab the cents that it holds, and turn to a panel that has gained some."""
        for name, tab in self.panels.items():
            tab.setText(f"{name.split()[0]} {money(held[name])}" if held[name] else name)
        # A bet that was made by a call or by a system is brought into view.
        grown = {name: cents - self._held.get(name, 0) for name, cents in held.items()}
        self._held = held
        if max(grown.values(), default=0) > 0:
            self.show_panel(max(grown, key=lambda name: grown[name]))
        elif not self._playable and any(held.values()):
            self.show_panel(max(held, key=lambda name: held[name]))

    def _click(self, name: str, _checked: bool = False) -> None:
        self.added.emit(name)

    def _make_current(self, name: str) -> None:
        """Make this the one spot that Tab stops at. The arrow keys reach the rest."""
        self.spots[self.current].setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.spots[self.current].update()
        self.current = name
        self.spots[name].setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.spots[name])

    def _focus(self, name: str) -> None:
        self._make_current(name)
        self.pointed.emit(name)

    def _hover(self, name: str) -> None:
        self.pointed.emit(name or self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spot = event.key(), self.spots[self.current]
        signals = {
            **dict.fromkeys((Key.Key_Return, Key.Key_Enter, Key.Key_Plus, Key.Key_Equal), self.added),
            **dict.fromkeys((Key.Key_Minus, Key.Key_Backspace), self.taken),
            Key.Key_Delete: self.emptied,
            Key.Key_O: self.toggled,
        }
        if not spot.hasFocus():
            event.ignore()
        elif key in signals:
            signals[Key(key)].emit(spot.place.name)
        elif key in ARROWS:
            self._step(spot, Key(key))
        elif key == Key.Key_H and self.panels:
            self.show_panel(self._next_panel())
        elif event.text().isdigit() or event.text() == "$":
            self.typed.emit(event.text())
        else:
            event.ignore()

    def _step(self, start: Spot, arrow: Qt.Key) -> None:
        in_view = {name: spot.place.box for name, spot in self.spots.items() if not spot.isHidden()}
        if name := nearest(start.place.box, in_view, arrow):
            self.spots[name].setFocus()

    def _scales(self) -> tuple[float, float]:
        """Return the pixels to one unit of the layout, across and down."""
        x, y = self.width() / self._layout.width, self.height() / self._layout.height
        return min(x, y * _MOST_STRETCH), min(y, x * _MOST_STRETCH)

    @property
    def is_simple(self) -> bool:
        """True while the simple layout is on show. A bet that it lacks brings the whole one."""
        return self._layout is places.SIMPLE

    def puck_rest(self) -> QRect:
        """Return where the puck lies while there is no point, in pixels."""
        assert self._rules
        return self._scaled(places.puck_rest(self._rules))

    def _scaled(self, box: QRectF) -> QRect:
        """Turn a box in the layout's units into pixels, with the layout centred in the widget."""
        x, y = self._scales()
        left, top = (self.width() - x * self._layout.width) / 2, (self.height() - y * self._layout.height) / 2
        x0, x1 = round(left + x * box.left()), round(left + x * box.right())
        y0, y1 = round(top + y * box.top()), round(top + y * box.bottom())
        return QRect(x0, y0, x1 - x0, y1 - y0)

    def _arrange(self) -> None:
        scale = max(1.0, min(self._scales()))
        for spot in self.spots.values():
            spot.scale = scale
            spot.setGeometry(self._scaled(spot.place.box))
        if self._rules and self.panels:
            self.more_button.setGeometry(self._scaled(places.more_button(self._rules)))
            for name, box in places.panel_tabs(list(self.panels)).items():
                self.panels[name].setGeometry(self._scaled(box))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _draw_cloth(self) -> QPixmap:
        pixmap, painter = canvas(self.width(), self.height(), self.devicePixelRatioF())
        with painter:
            glow = QRadialGradient(QPointF(self.width() / 2, self.height() * 0.45), self.width() * 0.65)
            glow.setColorAt(0, QColor(theme.colors.felt))
            glow.setColorAt(1, QColor(theme.colors.felt_edge))
            painter.setBrush(glow)
            painter.setPen(QPen(QColor("#5b3a22"), 4))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 10, 10)
        return pixmap

    def paintEvent(self, event: QPaintEvent) -> None:
        key = self.size(), self.devicePixelRatioF(), theme.colors.felt
        if not self._cloth or self._cloth[0] != key:
            self._cloth = key, self._draw_cloth()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._cloth[1])
            if self._rules and not self._point and self._layout is not places.LINE:
                rest = QRectF(self.puck_rest())
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                # Only its place is repainted when it leaves, so its rim must lie inside too.
                radius = min(rest.width(), rest.height()) / 2 * _PUCK_SHARE - 1
                paint_puck(painter, rest.center(), radius, on=False)
