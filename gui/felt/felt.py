"""The felt: it shows a `View`, and reports what the player does to its spots."""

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
from core.table.record import RollRecord, View
from core.table.stickman import result_words
from core.text.formatting import money
from gui.felt import places
from gui.felt.point import paint_puck
from gui.felt.spot import Shown, Spot
from gui.theme import theme
from gui.widgets.controls import button, tone_of
from gui.widgets.painting import canvas

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_MOST_STRETCH = 1.5
_PUCK_SHARE = 0.95  # of its place; the rest is for its rim


@lru_cache(16)
def _names_on(layout: places.FeltLayout, rules: HouseRules) -> set[str]:
    return {place.name for place in layout.places(rules)}


class Felt(QWidget):
    """Only a `playable` one takes clicks and keys."""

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
        self._held: dict[str, int] = {}  # by panel
        self.panels: dict[str, QPushButton] = {}
        for name in (places.CENTRE, places.HOPS):
            tab = self.panels[name] = button(name, partial(self.show_panel, name), "panel")
            tab.setParent(self)
            tab.setCheckable(True)
        self.setAccessibleName("The felt")
        theme.changed.connect(self._set_least_size)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_rules(self, rules: HouseRules) -> None:
        """Lay the felt for this table."""
        if rules != self._rules:
            self._lay(rules, self.chosen_layout)

    def _set_least_size(self) -> None:
        self.setMinimumSize(*map(theme.px, self._layout.least))

    def _lay(self, rules: HouseRules, layout: places.FeltLayout) -> None:
        had_focus = any(spot.hasFocus() for spot in self.spots.values())
        for spot in self.spots.values():
            spot.blockSignals(True)
            spot.hide()
            spot.deleteLater()
        self._rules, self._layout = rules, layout
        self._set_least_size()
        for tab in self.panels.values():
            tab.setVisible(layout is places.WHOLE)
        self.spots = {place.name: Spot(place, self) for place in layout.places(rules)}
        for name, spot in self.spots.items():
            spot.setEnabled(self._playable)
            spot.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            spot.clicked.connect(partial(self._click, name))
            spot.focused.connect(self._focus)
            spot.hovered.connect(self._hover)
            spot.right_clicked.connect(self.taken)
            spot.middle_clicked.connect(self.toggled)
        self.current = "pass"
        self._rove("pass")
        self._arrange()
        self.show_panel(places.CENTRE)
        if had_focus:
            self.setFocus()
        self.update()

    def show_panel(self, panel: str) -> None:
        for name, tab in self.panels.items():
            tab.setChecked(name == panel)
        if self.spots[self.current].place.panel not in ("", panel):
            had_focus = self.spots[self.current].hasFocus()
            self._rove(next(name for name, spot in self.spots.items() if spot.place.panel == panel))
            self.spots[self.current].show()
            if had_focus:
                self.setFocus()
        for spot in self.spots.values():
            spot.setVisible(spot.place.panel in ("", panel))

    def present(self, view: View, record: RollRecord | None = None, ghosts: View | None = None) -> None:
        """`ghosts` is the table as it could be: where it differs, its chips are shown faintly."""
        assert self._rules
        shown = {
            *view.stakes,
            *(ghosts.stakes if ghosts else ()),
            *(r.bet for r in (record.results if record else ())),
        }
        fits = shown <= _names_on(self.chosen_layout, self._rules)
        if (layout := self.chosen_layout if fits else places.WHOLE) is not self._layout:
            self._lay(self._rules, layout)
        results = {}
        for result in record.results if record else ():
            results[result.bet] = (
                result_words(result, record.total if record else 0),
                tone_of(result.gain_cents),
            )
        held, point = dict.fromkeys(self.panels, 0), f"place {view.point}"
        for name, spot in self.spots.items():
            stake = view.stakes.get(name, 0)
            words, tone = results.get(name, ("", ""))
            marks, puck = view.marks.get(name, ()), name == point
            wanted = ghosts.stakes.get(name, 0) if ghosts else stake
            ghost = None if wanted == stake else wanted
            spot.present(Shown(stake, name in view.resting, words, tone, marks, puck, ghost))
            if spot.place.panel:
                held[spot.place.panel] += max(stake, wanted)
        for name, tab in self.panels.items():
            tab.setText(f"{name.split()[0]} {money(held[name])}" if held[name] else name)
        # A bet that was made by a call or by a system is brought into view.
        grown = {name: cents - self._held.get(name, 0) for name, cents in held.items()}
        self._held = held
        if max(grown.values()) > 0:
            self.show_panel(max(grown, key=grown.__getitem__))
        elif not self._playable and any(held.values()):
            self.show_panel(max(held, key=held.__getitem__))
        if view.point != self._point and self._rules:
            self._point = view.point
            self.update(self._scaled(places.puck_rest(self._rules)))

    def _click(self, name: str, _checked: bool = False) -> None:
        self.added.emit(name)

    def _rove(self, name: str) -> None:
        """One spot at a time is in the tab order; the arrow keys reach the rest."""
        self.spots[self.current].setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.spots[self.current].update()
        self.current = name
        self.spots[name].setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.spots[name])

    def _focus(self, name: str) -> None:
        self._rove(name)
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
        elif key in _ARROWS:
            self._step(spot, *_ARROWS[Key(key)])
        elif key == Key.Key_H and self._layout is places.WHOLE:
            self.show_panel(places.CENTRE if self.panels[places.HOPS].isChecked() else places.HOPS)
        elif event.text().isdigit() or event.text() == "$":
            self.typed.emit(event.text())
        else:
            event.ignore()

    def _step(self, start: Spot, dx: int, dy: int) -> None:
        here = start.place.box

        def cost(spot: Spot) -> tuple[float, float]:
            box = spot.place.box
            gap_x = max(box.left() - here.right(), here.left() - box.right())
            gap_y = max(box.top() - here.bottom(), here.top() - box.bottom())
            ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
            return round(ahead + 20 * max(0, aside + 2)), (box.center() - here.center()).manhattanLength()

        def lies_ahead(box: QRectF) -> bool:
            edges = (
                box.left() - here.right(),
                here.left() - box.right(),
                box.top() - here.bottom(),
                here.top() - box.bottom(),
            )
            return edges[[(1, 0), (-1, 0), (0, 1), (0, -1)].index((dx, dy))] > -1

        spots = [spot for spot in self.spots.values() if not spot.isHidden() and lies_ahead(spot.place.box)]
        if spots:
            min(spots, key=cost).setFocus()

    def _scales(self) -> tuple[float, float]:
        x, y = self.width() / self._layout.width, self.height() / self._layout.height
        return min(x, y * _MOST_STRETCH), min(y, x * _MOST_STRETCH)

    def _scaled(self, box: QRectF) -> QRect:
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
        for name, box in places.panel_tabs().items():
            self.panels[name].setGeometry(self._scaled(box))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _woven(self) -> QPixmap:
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
            self._cloth = key, self._woven()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._cloth[1])
            if self._rules and not self._point and self._layout is not places.LINE:
                rest = QRectF(self._scaled(places.puck_rest(self._rules)))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                # Only its place is repainted when it leaves, so its rim must lie inside too.
                radius = min(rest.width(), rest.height()) / 2 * _PUCK_SHARE - 1
                paint_puck(painter, rest.center(), radius, on=False)
