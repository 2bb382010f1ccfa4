import pytest

from core.checking.rulings import Ruling
from gui.widgets.commands import Command


def check(user, won, games):
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    user.refocus()
    user.type(page.claim.wins, won)
    user.type(page.claim.games, games)
    user.click(page.claim.check_button)
    return page.claim


@pytest.mark.parametrize(
    ("won", "games", "ruling", "said"),
    [
        ("0.495", "50000", Ruling.RIGHT, "24,725 to 24,775 wins"),
        ("47.8%", "2000", Ruling.UNSURE, "Play 2,400 games"),
        ("446", "2000", Ruling.WRONG, "22.30%"),
    ],
)
def test_a_count_or_a_share_gets_its_ruling_and_its_badge(user, won, games, ruling, said):
    view = check(user, won, games)
    assert (view.badge.isVisible(), view.badge.ruling) == (True, ruling)
    assert view.headline.text().lower().startswith(ruling.value)
    assert said in view.reason.text()


def test_a_refused_count_leaves_no_earlier_ruling_on_show(user):
    view = check(user, "4929", "10000")
    user.type(view.wins, "120%")
    user.click(view.check_button)
    assert (view.error.isVisible(), view.badge.isVisible()) == (True, False)
    assert "4,929" not in view.reason.text()
