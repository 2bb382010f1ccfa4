"""A comparison's sentence, chart and exports give the same figures."""

import json

import pytest

from core import compare, exact
from core.comparison.charts import histogram
from core.comparison.sentences import how_often, sentence
from core.game.dice import Dice
from core.report.data import as_rows
from core.stats.estimates import wilson
from core.text.formatting import chance_words

TERMS = [
    {"bankroll": 300, "minimum": 15, "rolls": 60},
    {"bankroll": 10, "minimum": 1, "goal": 20, "rolls": 60},
    {"bankroll": 100, "minimum": 15, "goal": 130, "rolls": 30},
    {"bankroll": 100, "minimum": 5, "stop_win": 20, "stop_loss": 40, "rolls": 40},
    {"bankroll": 20, "minimum": 15, "rolls": 1},
    {"bankroll": 9, "minimum": 15, "goal": 13, "rolls": 5},
    {"bankroll": 90, "minimum": 10, "rolls": 25, "dice": Dice.sevens(8)},
]


@pytest.fixture
def small_bet(tmp_path):
    path = tmp_path / "small_bet.craps"
    path.write_text("before each roll: bet 1 on any seven")
    return path


def total(bars, *kinds):
    return sum(column.chance for column in (bars.bust, *bars.ordinary, bars.goal) if column.kind in kinds)


def check_agreement(comparison):
    rows = {(row[0], row[1]): row[2] for row in as_rows(comparison.report())}
    documents = comparison.as_json()["strategies"]
    for result, document in zip(comparison.strategies, documents, strict=True):
        bars = histogram(result)
        drawn = {"p_bust": total(bars, "bust"), "p_ahead": total(bars, "ahead", "goal")}
        if comparison.setup.goal:
            drawn["p_goal"] = total(bars, "goal")
        for key, chance in drawn.items():
            assert chance == pytest.approx(document[key], abs=1e-9)
            assert rows[result.name, key] == document[key]
        everything = total(bars, "bust", "behind", "ahead", "goal") - bars.bust_and_ahead
        assert everything == pytest.approx(1, abs=1e-5)
        assert document["summary"] == sentence(result)
        if document["mean_total_bet"]:
            for key in ("p_goal" if comparison.setup.goal else "p_ahead", "p_bust"):
                as_drawn = result.figures[key]._replace(value=drawn[key])
                assert how_often(as_drawn, out_of=False) in sentence(result)
        check_places(bars)


def check_places(bars):
    for at, (centre, column) in enumerate(zip(bars.centres, bars.ordinary, strict=True)):
        if not column.chance:
            continue
        assert (column.low > 0) == (column.high > 0) == (centre > 0) == (column.kind == "ahead")
        if at > 0:
            assert column.low >= centre - bars.width / 2
        if at < len(bars.centres) - 1:
            assert column.high <= centre + bars.width / 2


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.slow
def test_sampled_figures_agree(terms, small_bet):
    systems = ["pass", "place-6-8", "martingale", "iron-cross", "dont-pass-odds", small_bet]
    check_agreement(compare(systems, sessions=307, seed=1, workers=1, **terms))


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.slow
def test_exact_figures_agree(terms, small_bet):
    check_agreement(exact(["pass", "place-6-8", "field", small_bet], workers=1, **terms))


def test_the_bust_bar_holds_those_who_have_the_minimum_but_not_their_bet():
    comparison = exact(["place-6-8"], bankroll=300, minimum=15, hours=3)
    assert chance_words(histogram(comparison.strategies[0]).bust.chance) == "31.2%"


def test_a_session_that_is_bust_and_ahead_counts_in_both_bars(small_bet):
    bars = histogram(exact([small_bet], bankroll=5, minimum=15, rolls=1).strategies[0])
    assert (total(bars, "bust"), total(bars, "ahead"), bars.bust_and_ahead) == pytest.approx(
        (1, 1 / 6, 1 / 6)
    )


def test_a_bar_of_one_net_stands_on_it():
    bars = histogram(exact(["pass"], bankroll=300, minimum=15, rolls=1).strategies[0])
    places = zip(bars.centres, bars.ordinary, strict=True)
    assert [(x, column.low) for x, column in places if column.chance] == [(-1500, -1500), (1500, 1500)]


def test_a_chance_never_rounds_to_never_or_always():
    words = [chance_words(share) for share in (0, 1e-9, 0.0005, 0.34249, 0.9996, 1)]
    assert words == ["0.0%", "under 0.1%", "0.1%", "34.2%", "over 99.9%", "100.0%"]


@pytest.mark.parametrize("command", ["compare", "exact"])
def test_a_refused_stake_is_told_by_its_line_and_lack_of_money_is_not(craps, command, tmp_path):
    (path := tmp_path / "small.craps").write_text('name "Small"\nbefore each roll:\nbet $10 on place 4')
    _, told, _ = craps([command, str(path), "--minimum", "15", "--rolls", "20"])
    assert "Line 3 asks for $10 on the 4; the minimum is $15." in told
    _, told, _ = craps(f"{command} pass-odds --minimum 15 --bankroll 100 --rolls 50 --json")
    assert json.loads(told)["strategies"][0]["warnings"] == []


def test_a_small_sample_never_claims_almost_never():
    assert how_often(wilson(0, 50)) == "at most 8 times in 100"
    assert how_often(wilson(50, 50)) == "at least 92 times in 100"
    assert how_often(wilson(0, 10_000)) == "almost never"
