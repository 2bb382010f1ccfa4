"""The summary of a visit to the table."""

from core.table.live.game import LiveGame
from core.table.live.visit import colour_up
from tests.helpers import dice


def visit():
    game = LiveGame()
    game.tell("10 pass, 5 field, 12 on the 6")
    for roll in dice("4 6 4"):
        game.roll(roll)
    return colour_up(game, "2026-05-01 21:30").report()


RESULTS = {"a visit": visit}
