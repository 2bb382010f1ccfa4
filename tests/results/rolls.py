"""Checks of logs, and a replay."""

from core import HouseRules
from core.rolls.book.pages import BookPage, check_together
from core.rolls.check import examine
from core.rolls.reader.recipe import Recipe
from core.rolls.replay import report as replay_report
from core.rolls.replay.ranking import rank
from core.rolls.replay.run import replay
from core.rolls.report import report_of
from core.sessions.setup import setup_of
from core.strategy.system import built_in
from core.work.jobs import finish
from tests.helpers import CASES

NIGHT = "Friday night\nAnn: 2-2 3-1 4-4 6-1\nBo: 3-3 5-4 2-4"


def a_replay():
    log = examine(NIGHT, Recipe()).log
    setup = setup_of(HouseRules(), bankroll=300, rolls=1, sessions=1, seed=1)
    (playback,) = finish(replay([built_in("pass")], log, setup)).playbacks
    (ranking,) = finish(rank([(playback.system, playback.net)], playback.setup))
    return replay_report.report_of(playback, ranking, log)


RESULTS = {
    "a log with labels": lambda: report_of(examine(NIGHT, Recipe()), "night.txt"),
    "pages of the book": lambda: report_of(check_together([BookPage("6 8 7"), BookPage("4 4 5 7")])),
    "a tally": lambda: report_of(examine(CASES / "rolls" / "tally-with-gaps.csv", Recipe())),
    "a replay": a_replay,
}
