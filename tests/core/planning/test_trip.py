"""A trip agrees with known figures and with every path counted, and its intervals are honest."""

import json
from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest

from core.cli import main
from core.game.dice import Dice
from core.planning.playing.system import named_system
from core.planning.trip.result import Trip
from core.planning.trip.run import trip
from core.planning.trip.sample import outcome_of, sample_trip
from core.report.text import as_text
from core.sessions.setup import setup_of
from core.stats.estimates import Estimate
from core.text.errors import InputError
from core.work.jobs import finish

SHORT = {"bankroll": 30, "rolls": 6, "minimum": 10}
FIGURES = ("p_ahead", "p_all_visits", "mean_net", "mean_visits", "purse_needed")


def test_six_visits_meet_the_known_figures():
    found = trip("pass-odds", purse=1200, visits=6, minimum=15)
    assert found.p_all_visits == pytest.approx(0.753582762, abs=1e-8)
    assert found.p_ahead == pytest.approx(0.431596866, abs=1e-8)
    assert found.mean_net == pytest.approx(-43.657368, abs=1e-6)
    assert found.sentence == (
        "Bring $1,200 and you play all six visits 75 times in 100, and go home ahead 43 times. "
        "The trip costs $44."
    )


@pytest.mark.parametrize("purse", [30, 44.5, 50, 500])
@pytest.mark.parametrize("system", ["pass", "place-6-8"])
def test_a_trip_agrees_with_every_path_counted(system, purse):
    terms = {**SHORT, "rolls": 3, "rules": {"rounding": "cent"}}
    session = trip(system, purse=30, visits=1, **terms).distribution
    expected = Counter()
    for path in product(session, repeat=3):
        cents = 0
        for net, _ in path:
            if 100 * purse + cents >= 3000:
                cents += round(100 * net)
        expected[cents / 100] += prod(chance for _, chance in path)
    found = trip(system, purse=purse, visits=3, **terms)
    assert dict(found.distribution) == pytest.approx(dict(expected), abs=1e-11)
    assert found.mean_net == pytest.approx(sum(net * chance for net, chance in expected.items()))


@pytest.mark.parametrize("visits", [2, 7, 100])
def test_the_purse_needed_is_the_least_that_is_enough(visits):
    needed = trip("pass", purse=30, visits=visits, **SHORT).purse_needed
    assert trip("pass", purse=needed, visits=visits, **SHORT).p_all_visits >= 0.95
    assert trip("pass", purse=needed - 0.01, visits=visits, **SHORT).p_all_visits < 0.95


@pytest.mark.parametrize(("purse", "words"), [(900, "over 99.9%"), (1199, "over 99.9%"), (1200, "100.0%")])
def test_only_a_purse_that_covers_every_buy_in_is_certain_to_last(purse, words):
    figure = trip("pass", purse=purse, visits=4, minimum=15, rolls=50).report().figure("p_all_visits")
    assert (figure.words, figure.certainty, figure.note) == (words, "exact", "")


def test_sampled_intervals_cover_the_exact_figures():
    nets, chances = np.transpose(trip("pass-odds", purse=30, visits=1, **SHORT).distribution)
    exact = trip("pass-odds", purse=70, visits=5, **SHORT).outcome
    random = np.random.default_rng(1)
    covered = Counter()
    for _ in range(200):
        cents = random.choice(np.round(100 * nets).astype(np.int64), (1000, 5), p=chances / chances.sum())
        sampled = outcome_of(cents, cents, 3000, 7000, Estimate(0, 0, 0))
        for key in FIGURES:
            _, low, high = getattr(sampled, key)
            covered[key] += low <= getattr(exact, key).value <= high
    assert min(covered[key] for key in FIGURES) >= 182


def test_played_trips_agree_with_the_solved_trip():
    setup = setup_of({"minimum": 10}, bankroll=30, rolls=6, seed=1)
    system = named_system("pass-odds", setup)
    sampled = finish(sample_trip(system, setup, 7000, 5, 1))
    exact = trip("pass-odds", purse=70, visits=5, **SHORT).outcome
    for key in (*FIGURES, "cost_per_hour"):
        value, low, high = getattr(sampled, key)
        assert abs(value - getattr(exact, key).value) <= high - low, key
    answer = Trip(system, setup, 7000, 5, sampled)
    assert "costs about" in answer.sentence
    assert "20,000 trips sampled, seed 1" in as_text(answer.report())
    assert json.loads(json.dumps(answer.as_json()))["exact"] is False


@pytest.mark.parametrize(
    ("purse", "visits", "cause"), [(299, 2, r"\$299 does not cover .* \$300"), (300, 101, "visits")]
)
def test_bad_terms_are_refused(purse, visits, cause):
    with pytest.raises(InputError, match=cause):
        trip("pass", purse=purse, visits=visits)


def test_the_command_takes_a_plan_and_prints_json(capsys):
    line = "trip plan --goal 60 --bankroll 30 --minimum 10 --purse 60 --visits 2 --json"
    assert main(line.split()) == 0
    document = json.loads(capsys.readouterr().out)
    assert document["exact"]
    assert document["p_all_visits"] == pytest.approx(1)
    assert sum(chance for _, chance in document["distribution"]) == pytest.approx(1)


def test_a_trip_names_fair_dice():
    assert trip("pass", purse=70, visits=3, **SHORT).report().terms.words.startswith("Fair dice, Pass line")


def test_a_trip_that_gains_says_so_throughout():
    report = trip("pass", purse=70, visits=3, dice=Dice.sevens(12), **SHORT).report()
    assert "The gain is an average" in report.sentences[1] and "Fair" not in report.terms.words
    assert report.figure("mean_net").words.startswith("+$")
