"""Analyze's sentences, charts, exports and stored results all give the same figures."""

import pytest

from core import Dice, analyze
from core.analysis import charts, report
from core.analysis.lessons import derivation
from core.analysis.many_runs import report as many_report
from core.analysis.many_runs.run import many_runs
from core.analysis.simulator.run import simulate
from core.cli import analyze as command
from core.game.dice import FAIR
from core.report.data import as_json, as_rows
from core.store.home import Home
from core.store.kinds.many_runs import last_many_runs
from core.work.jobs import finish

DICE = [FAIR, Dice.sevens(8), Dice.sevens(1), Dice.faces("1,1,1,1,1,9"), Dice.faces("1,0,0,0,0,0")]


def played(games, runs, seed=1, dice=FAIR):
    return finish(many_runs(games, runs, seed, 1, dice))


def test_thirty_runs_of_a_hundred_have_twelve_ahead_everywhere():
    runs = played(100, 30)
    assert "Here 12 of 30 runs ended ahead." in many_report.report_of(runs).sentences[0]
    assert sum(bar.runs for bar in runs.histogram() if bar.ahead) == 12
    assert as_json(many_report.report_of(runs))["runs"]["ahead"] == 12
    assert sum(wins > 50 for _, wins in many_report.report_of(runs).grid("runs")) == 12


@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize("games", [1, 2, 3, 10, 99, 100, 101, 1000, 4321])
def test_no_bar_holds_runs_from_both_sides_of_even(games, dice):
    for count in (1, 7, 30, 250):
        runs = played(games, count, seed=count, dice=dice)
        bars = runs.histogram()
        for bar in bars:
            assert 0 <= bar.fewest <= bar.most <= games
            assert (2 * bar.fewest > games) == (2 * bar.most > games) == bar.ahead
        green = [bar for bar in bars if bar.ahead]
        assert sum(bar.runs for bar in bars) == count
        assert sum(bar.runs for bar in green) == runs.ahead == (2 * runs.wins > games).sum()
        assert sum(bar.chance for bar in green) == pytest.approx(runs.p_ahead, abs=1e-3)
        assert f"Here {runs.ahead} of" in many_report.report_of(runs).sentences[0]


@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize("games", [1, 2, 15, 150, 1000, 30_000])
@pytest.mark.slow
def test_win_rates_stay_inside_their_charts(games, dice):
    for seed in (186935228, 1, 2, 3):
        path = charts.funnel(charts.convergence(analyze(games, seed, dice=dice)))
        bottom, top = path.limits
        assert path.games[-1] == games
        assert all(bottom < share < top for share in (*path.won, *path.low, *path.high, path.exact))
        fan = played(games, 12, seed, dice).fan()
        bottom, top = fan.limits
        assert all(bottom < share < top for share in (*fan.paths.ravel(), *fan.low, *fan.high))


@pytest.mark.parametrize("dice", DICE[:2])
def test_a_run_reads_the_same_in_figures_chart_list_and_exports(dice):
    analysis = analyze(5000, 3, dice=dice)
    said = report.report_of(analysis)
    document = as_json(said)
    rows = {row[1]: row[2:6] for row in as_rows(said) if row[0] == "result"}
    for name in ("win_percent", "net_dollars", "average_per_game"):
        expected = [document[name], document["exact"][name], *document["intervals"][name]]
        assert rows[name] == pytest.approx(expected)
    won = said.figure("win_percent")
    assert won.words == f"{document['win_percent']:.1f}%" == report.list_row(analysis, dice)[1].split()[0]
    assert derivation.question(analysis) == f"Why {won.expected_words}?"
    assert 100 * charts.convergence(analysis).won[-1] == pytest.approx(document["win_percent"])


@pytest.mark.parametrize(("games", "expected"), [(1, "49.3%"), (999_999, "49.3%"), (10**6, "49.29%")])
def test_a_percentage_has_the_decimals_that_the_run_supports(games, expected):
    assert report.report_of(analyze(games, 1)).figure("win_percent").expected_words == expected


def test_the_first_rolls_are_counted_from_the_rules():
    assert derivation.first_roll_words() == "The 36 rolls: 8 win at once, 4 lose at once, and 24 set a point"


@pytest.mark.parametrize(("games", "count", "dice"), [(1, 1, FAIR), (100, 130, DICE[1]), (10, 100_000, FAIR)])
@pytest.mark.slow
def test_many_runs_come_back_whole_from_the_data_folder(tmp_path, games, count, dice):
    runs = played(games, count, dice=dice)
    last_many_runs(Home(tmp_path)).add(played(5, 5))
    last_many_runs(Home(tmp_path)).add(runs)
    (kept,) = last_many_runs(Home(tmp_path)).entries
    assert as_json(many_report.report_of(kept)) == as_json(many_report.report_of(runs))
    assert (kept.dice, kept.fan().paths.tolist()) == (dice, runs.fan().paths.tolist())


def test_the_command_can_be_stopped_in_the_single_run_before_many(craps, monkeypatch):
    def interrupted(*terms):
        for so_far in simulate(*terms):
            yield so_far
            if so_far.games > 100:
                raise KeyboardInterrupt

    monkeypatch.setattr(command, "simulate", interrupted)
    status, out, _ = craps("analyze 10000 --runs 5")
    assert (status, out.startswith("Stopped after")) == (130, True)


@pytest.mark.parametrize("games", [1, 7, 100, 1000, 12_345])
def test_the_json_has_the_very_numbers_of_the_result(games):
    run = analyze(games, 4)
    document = as_json(report.report_of(run))
    for key in ("games", "wins", "losses", "win_percent", "net_dollars", "average_per_game", "rolls", "seed"):
        assert (document[key], type(document[key])) == (getattr(run, key), type(getattr(run, key)))
    assert document["intervals"]["win_percent"] == list(run.win_percent_interval)
    assert document["exact"]["net_dollars"] == -7 * games / 495
    assert document["lengths"] == {str(rolls): count for rolls, count in run.lengths.items()}
