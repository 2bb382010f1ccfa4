"""Why 244/495, many runs, a claim, and the words for each."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import core
from core.analysis import report
from core.analysis.lessons.derivation import branches
from core.analysis.many_runs.report import report_of
from core.analysis.many_runs.result import ManyRuns
from core.analysis.many_runs.run import many_runs
from core.checking.claims import Claim
from core.checking.typed_count import claim_of
from core.game.dice import FAIR
from core.stats.binomial import p_value
from core.work.jobs import finish


def test_the_branches_add_up():
    rows = branches(core.analyze(1000, 1))
    assert rows[0][:5] == ("7 or 11", "8/36", "1", "2/9", "2/9")
    assert (rows[2][:4], rows[-1][4]) == (("Point 4", "3/36", "3/9", "1/36"), "244/495")


@pytest.mark.parametrize(
    ("games", "ahead"), [(1, 244 / 495), (100, 0.404509), (1000, 0.315989), (10_000, 0.077187)]
)
def test_the_chance_of_being_ahead(craps, games, ahead):
    runs = json.loads(craps(f"analyze {games} --runs 7 --json")[1])["runs"]
    assert (runs["p_ahead"], len(runs["wins"])) == (pytest.approx(ahead, abs=1e-6), 7)


@pytest.mark.parametrize(("chance", "summed"), [(Fraction(244, 495), False), (Fraction(1, 1000), True)])
def test_the_normal_curve_is_named_only_where_it_is_used(monkeypatch, chance, summed):
    games = 2 * 10**9
    monkeypatch.setattr(Claim, "chance", chance)
    monkeypatch.setattr(ManyRuns, "chance", float(chance))
    claim = claim_of(str(int(games * chance)), games)
    assert ("normal approximation" not in claim.reason) == summed
    assert (claim.report().more_json()["method"] == "exact binomial") == summed
    said = report_of(replace(finish(many_runs(10, 2, 1, 1)), games=games))
    assert said.figure("p_ahead").exact == summed
    assert ("normal curve" not in said.sentences[0]) == summed


def test_runs_spread_as_the_binomial_does():
    runs = finish(many_runs(300, 4000, 1, 1))
    assert runs.wins.mean() == pytest.approx(300 * 244 / 495, abs=0.45)
    assert runs.wins.var() == pytest.approx(75, rel=0.08)
    assert runs.wins_along[:, -1].tolist() == runs.wins[:100].tolist()
    assert 0.04 < runs.missed / 4000 < 0.06
    seen, exact = [bar.share for bar in runs.histogram()], [bar.chance for bar in runs.histogram()]
    assert (sum(seen), seen) == (pytest.approx(1), pytest.approx(exact, abs=0.02))


@pytest.mark.parametrize(("claim", "p"), [("5,100 10k", 0.000648257), ("60 100", 0.035507844), ("0 1", 1)])
def test_the_p_value(craps, claim, p):
    assert json.loads(craps(f"check {claim} --json")[1])["p_value"] == pytest.approx(p, abs=1e-9)


def test_the_approximation_meets_the_exact_figure():
    exact, rough = (p_value(492_960_000, games, 244 / 495) for games in (10**9, 10**9 + 1))
    assert rough == pytest.approx(exact, rel=1e-3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check 11 10", "more wins"),
        ("analyze 10 --runs 100001", "limit"),
        ("analyze 1e9 --runs 99", "in all"),
    ],
)
def test_refusals(craps, line, cause):
    status, _, err = craps(line)
    assert (status, cause in err) == (2, True)


def test_a_lopsided_interval_is_given_by_its_ends():
    assert re.fullmatch(
        r"(0.0%\n0% to 79%|100.0%\n21% to 100%)", report.list_row(core.analyze(1, 1), FAIR)[1]
    )
    assert "±0.10%" in report.list_row(core.analyze(10**6, 1), FAIR)[1]
