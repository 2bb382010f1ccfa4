"""A made-up report that has every part."""

import math

from core import Dice
from core.report.kinds import CHANCE, COUNT, MEAN_NET, MONEY, NET, TIME
from core.report.parts import Column, Figure, Grid, Report, Terms


def every_part():
    return Report(
        "a night",
        Terms("$300 at a $15 table", {"bankroll": 300, "rules": {"bar": 12}, **Dice.sevens(7).as_term}),
        sentences=["It went well."],
        figures=[
            Figure("p_ahead", "Ends ahead", CHANCE, 0.364441, (0.35, 0.38), expected=0.37, leads=True),
            Figure("mean_net", "Mean result", MEAN_NET, -1270.1149, exact=True, leads=True),
            Figure("hours", "It lasts", TIME, 0.1),
            Figure("rolls", "Rolls to bust", COUNT, math.inf, unknown="the session"),
            Figure("hidden", "Hidden", COUNT, 7, shown=False),
        ],
        grids=[
            Grid(
                "nights",
                [Column("name", "Who"), Column("net", "Net", NET), Column("p_goal", "Goal")],
                [
                    ("=Ann", 3700, Figure("p_goal", "", CHANCE, 0.999999997, exact=True)),
                    ("Bo", -3750, Figure("p_goal", "", CHANCE, 0.5, (0.4, 0.6))),
                ],
            )
        ],
        notes=["It may not again."],
        listing="bet $5 on the field",
        sections={"systems": [Report("Pass line", figures=[Figure("cost", "Cost", MONEY, 500)])]},
        more_json=lambda: {"left_out": 0},
    )


RESULTS = {"every part": every_part}
