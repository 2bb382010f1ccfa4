"""The list of modes. The header, the menus, the keys and the first screen are all made from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from gui.mode_pictures import Painting, paint_dice, paint_totals
from gui.page import Page
from gui.workspace import Workspace

if TYPE_CHECKING:
    from gui.analyze.page import AnalyzePage
    from gui.plan.page import PlanPage
    from gui.play.page import PlayPage
    from gui.rolls.page import RollsPage
    from gui.strategies.page import StrategiesPage
    from gui.table.page import TablePage

ModePage = TypeVar("ModePage", bound=Page, covariant=True)


@dataclass(frozen=True)
class Mode(Generic[ModePage]):
    """A mode is one of the things that the window can be used for, such as playing or analyzing."""

    title: str  # also how the settings remember it
    key: str
    welcome: str  # what the first screen says of it
    build_page: Callable[[Workspace], ModePage]
    picture: Painting | None = None  # a mode that has one gets a large card on the first screen, not a link


# Each page is imported only when it is built, so that the window opens without waiting for them all.


def _play_page(workspace: Workspace) -> "PlayPage":
    from gui.play.page import PlayPage

    return PlayPage(workspace)


def _analyze_page(workspace: Workspace) -> "AnalyzePage":
    from gui.analyze.page import AnalyzePage

    return AnalyzePage(workspace)


def _table_page(workspace: Workspace) -> "TablePage":
    from gui.table.page import TablePage

    return TablePage(workspace)


def _strategies_page(workspace: Workspace) -> "StrategiesPage":
    from gui.strategies.page import StrategiesPage

    return StrategiesPage(workspace)


def _rolls_page(workspace: Workspace) -> "RollsPage":
    from gui.rolls.page import RollsPage

    return RollsPage(workspace)


def _plan_page(workspace: Workspace) -> "PlanPage":
    from gui.plan.page import PlanPage

    return PlanPage(workspace)


PLAY = Mode("Play", "Ctrl+1", "Roll the dice yourself, one game at a time.", _play_page, paint_dice)
ANALYZE = Mode(
    "Analyze",
    "Ctrl+2",
    "Simulate any number of games and see the wins, losses and money.",
    _analyze_page,
    paint_totals,
)
TABLE = Mode("Table", "Ctrl+3", "Bet at a casino table", _table_page)
STRATEGIES = Mode("Strategies", "Ctrl+4", "Test a betting system", _strategies_page)
ROLLS = Mode("Real rolls", "Ctrl+5", "Check real rolls", _rolls_page)
PLAN = Mode("Plan", "Ctrl+6", "Plan for a goal", _plan_page)

MODES: tuple[Mode[Page], ...] = (PLAY, ANALYZE, TABLE, STRATEGIES, ROLLS, PLAN)


def mode_titled(title: str) -> Mode[Page] | None:
    """Return the mode that has this title, if any has."""
    for mode in MODES:
        if mode.title == title:
            return mode
    return None
