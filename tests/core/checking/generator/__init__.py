"""Made-up students' programs, each with its printout and the truth about it. It uses nothing of the product.

`program(seed)` chooses a mistake or none (mistakes.py), a wording (languages.py) and a layout (layouts.py),
plays the games (games.py), and prints them (printing.py).
"""

from dataclasses import dataclass

from tests.core.checking.generator import mistakes
from tests.core.checking.generator.chance import Chance
from tests.core.checking.generator.games import play
from tests.core.checking.generator.languages import LANGUAGES, wording
from tests.core.checking.generator.layouts import Layout, layout_for
from tests.core.checking.generator.printing import printed


@dataclass(frozen=True)
class Program:
    seed: int
    text: str
    games: int
    language: str
    layout: Layout
    mistake: str | None
    shows: bool  # Whether this printout proves the mistake. If not, any ruling is fair.

    @property
    def right(self):
        return self.mistake is None


def program(seed):
    chance = Chance(seed)
    mistake = chance.pick(mistakes.ALL) if chance.happens(0.5) else None
    language = "English" if chance.happens(0.35) else chance.pick(list(LANGUAGES))
    words = wording(language, chance)
    layout = layout_for(mistake, chance)
    runs = [play(games, mistake, layout.bets, chance) for games in layout.runs]
    text = printed(runs, words, layout, mistake)
    if mistake in mistakes.OF_THE_RULES:
        shows = any(mistakes.breaks_the_rules(game) for run in runs for game in run)
    elif mistake in mistakes.OF_THE_DICE:
        shows = mistakes.dice_are_unfair(runs, layout.shows_faces)
    else:
        shows = text != printed(runs, words, layout, None)
    return Program(seed, text, sum(layout.runs), language, layout, mistake, shows)
