"""What ambition costs: the best chance of each goal, with the same money and time."""

from collections.abc import Sequence
from functools import partial

from core.planning.aim import Aim
from core.planning.best.other_goals import chances_by_goal
from core.text.formatting import chance_words, money
from core.work.process_pool import elsewhere
from gui.widgets.chart import Chart
from gui.widgets.plot import Plot, money_ticks
from gui.worker import Ending, LatestJob


def _draw_goals(own: tuple[int, float], chances: Sequence[tuple[int, float]], note: str, plot: Plot) -> None:
    """Draw the chance against the goal, and mark the player's own. `note` says why there is no line."""
    own_goal, own_chance = own
    goals = [goal for goal, _ in chances]
    plot.axes("Leave with at least", "Chance", x_ticks=money_ticks)
    if chances:
        words = [f"{money(goal)} or more: {chance_words(chance)}" for goal, chance in chances]
        plot.line(goals, [chance for _, chance in chances], "", words=words)
        plot.dots(goals, [chance for _, chance in chances], plot.colors.series[0], 5)
    else:
        goals = [0, 2 * own_goal]
    plot.dots([own_goal], [own_chance], plot.colors.gold, 12, rim=plot.colors.text)
    plot.key("●", plot.colors.gold, "Your goal" if chances else note)
    least, most = min(own_goal, *goals), max(own_goal, *goals)
    if chances:
        plot.name_ticks([(goal, money(goal)) for goal in (own_goal, least, most, *goals)])
    edge = 0.08 * (most - least or most)
    plot.span((least - edge, most + edge), (0, 1.05))


class GoalChart(Chart):
    """Shows a plan's own goal at once, and works out the other goals in the background."""

    def __init__(self) -> None:
        super().__init__("The best play's chance against the goal", 84)
        self._aim: Aim
        self._own: tuple[int, float]  # the player's goal, and its chance
        self.chances: list[tuple[int, float]] = []
        self._job = LatestJob(self)
        self._job.ended.connect(self._take_chances)

    def show_goal(self, aim: Aim, chance: float) -> None:
        """Mark this aim's goal at its best chance, and start on the others."""
        self._aim, self._own = aim, (aim.goal, chance)
        self._show([], "Solving other goals…")
        self._job.start(elsewhere(chances_by_goal, aim))

    def _take_chances(self, ending: Ending) -> None:
        if ending.error or ending.stopped:
            self._show([], "No other goal solved")
        else:
            self._show(sorted([self._own, *ending.value]), "Your goal")

    def _show(self, chances: list[tuple[int, float]], note: str) -> None:
        self.chances = chances
        self.present(partial(_draw_goals, self._own, chances, note), str(self._aim))
