"""Other games: their rules, their exact figures, their simulation and their words."""

import math
from fractions import Fraction

import pytest

from core import Dice, Game, GameRules, InputError, analyze
from core.analysis import charts, report, theory
from core.game.game_rules import USUAL, game_rules_of
from core.game.narration import opening, rules_text, sentence
from core.game.rules import chance_of_winning
from core.report.data import as_json, as_rows
from core.report.text import as_text

EIGHT = GameRules(8, (9, 15), (2, 3, 16), 9)


@pytest.mark.parametrize(
    ("game", "chance", "rolls"),
    [
        (USUAL, "244/495", "557/165"),
        (game_rules_of(loses_on="2,3,11,12"), "433/990", "557/165"),
        (game_rules_of(wins_on="7", loses_on="none"), "6557/13860", "9613/2310"),
        (EIGHT, "37319/80080", "23883/5005"),
        (game_rules_of(sides="8"), "322577/640640", "298043/60060"),
    ],
)
def test_the_exact_figures_of_other_games(game, chance, rolls):
    assert chance_of_winning(game=game) == Fraction(chance)
    assert theory.mean_rolls(game=game) == Fraction(rolls)
    printed = as_json(report.report_of(analyze(10, seed=1, game=game)))
    assert printed["exact"]["mean_rolls"] == float(Fraction(rolls))
    assert GameRules.of_json(printed["game"]) == game


def test_a_usual_total_gives_way_to_the_dice_and_to_what_is_given():
    assert game_rules_of(sides=4) == GameRules(4, (7,), (2, 3))
    assert game_rules_of(wins_on="11, 7 or 2") == GameRules(6, (2, 7, 11), (3, 12))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"wins_on": "7,2", "loses_on": "2"}, "2 cannot both win and lose"),
        ({"wins_on": "2"}, "7 is the out, so it cannot be a point"),
        ({"sides": 3}, "the out, 7, would never come"),
        ({"wins_on": "7,13"}, "cannot win on 13"),
        ({"sides": 21}, "the limit is 20"),
        ({"wins_on": ""}, "the word none"),
        ({"side": 8}, "Did you mean 'sides'"),
    ],
)
def test_a_bad_game_is_refused_with_the_cause(game, cause):
    with pytest.raises(InputError, match=cause):
        Game(game=game)


def test_loaded_dice_that_do_not_suit_the_game_are_refused():
    with pytest.raises(InputError, match="six sides"):
        analyze(10, dice=Dice.sevens(5), game=EIGHT)
    with pytest.raises(InputError, match="for ever"):
        analyze(10, dice=Dice.sevens(1, point_only=True), game={"out": 2})


@pytest.mark.parametrize(
    ("game", "dice"),
    [
        (EIGHT, None),
        (GameRules(sides=20), None),
        (GameRules(out=2), Dice.faces("1,1,1,1,1,1.0001")),
        (GameRules(2, (3,), (), 3), None),
        (GameRules(2, (2, 3, 4), (), 3), None),
        (GameRules(out=11), Dice.sevens(4, point_only=True)),
    ],
)
def test_every_count_of_a_simulated_game_agrees_with_theory(game, dice):
    run = analyze(300_000, seed=1, game=game, dice=dice)
    assert run.games == run.tally.decisions.total() == 300_000
    assert run.rolls == sum(rolls * games for rolls, games in run.lengths.items())
    for bar in [*charts.decisions(run), *charts.lengths(run), *charts.totals(run.totals, run.dice, game)]:
        expected = bar.exact * bar.trials
        assert abs(bar.hits - expected) <= 4.5 * math.sqrt(expected)
    assert game.title in as_text(report.report_of(run))
    assert ["run", "game", game.title] in [row[:3] for row in as_rows(report.report_of(run))]


def test_a_seed_keeps_its_result_in_another_game():
    assert analyze(100_000, seed=1, game=EIGHT).wins == 46652


def test_the_words_follow_the_game():
    game = Game(game=GameRules(8, (8,), (), 8))
    assert "8 wins; nothing loses" in opening(game.rules)
    assert sentence(game.roll(8, 7)).endswith("roll 15 again before an 8 to win.")
    assert sentence(game.roll(3, 4)).startswith("You rolled 7, which decides nothing")
    assert "which is the out, so you lose" in sentence(game.roll(4, 4))
    assert "Craps loses" not in dict(rules_text(game.rules))
    assert dict(rules_text(GameRules(sides=8)))["Your chances"].endswith("you gain a little.")
