"""Stored runs and Play's tally remember which game they are of."""

from core import GameRules, analyze
from core.game.dice import Roll, Shooter
from core.game.narration import unfair_note
from core.store.home import Home
from core.store.kinds.runs import past_runs
from core.store.tally import SavedTally

EIGHT = GameRules(sides=8)


def test_a_stored_run_keeps_its_game():
    run = analyze(500, seed=1, game=EIGHT)
    past_runs(Home()).add(run)
    assert past_runs(Home()).entries == [run]


def test_the_tally_names_other_games_and_never_replays_one_under_other_rules():
    shooter = Shooter(rolls=[Roll(8, 3), Roll(8, 8)])
    tally = SavedTally(Home(), shooter, EIGHT)
    tally.roll()
    tally.new_game(shooter)
    tally.roll()
    tally.close()

    same = SavedTally(Home(), Shooter(), EIGHT)
    assert same.game.point == 16
    same.close()

    usual = SavedTally(Home(), Shooter())
    assert (usual.game.rolls, usual.card.score.wins) == ((), 1)
    assert unfair_note(usual.card) == f"Includes 1 game with other rules ({EIGHT.title})."
    usual.close()
