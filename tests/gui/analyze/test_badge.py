"""The three rulings can be told apart with no colour and no words."""

from itertools import combinations

from core.checking.rulings import Ruling
from gui.analyze.check.badge import RulingBadge, badge_icon


def outline(ruling):
    image = badge_icon(ruling).pixmap(32).toImage()
    return {(x, y) for x in range(32) for y in range(32) if image.pixelColor(x, y).alpha() > 127}


def test_each_badge_has_its_own_outline(qtbot):
    for one, other in combinations(map(outline, Ruling), 2):
        assert len(one ^ other) > 100


def test_a_badge_is_named_and_shows_only_with_a_ruling(qtbot):
    badge = RulingBadge()
    qtbot.addWidget(badge)
    badge.show_ruling(Ruling.UNSURE)
    assert badge.isVisible()
    assert badge.accessibleName() == "Ruling: unsure"
    assert badge.grab().toImage().pixelColor(20, 35).name() == "#f4c84f"
    badge.show_ruling(None)
    assert not badge.isVisible()
