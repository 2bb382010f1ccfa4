import json
import re

import pytest

import core
from core.version import VERSION
from tests.helpers import CASES, ROOT


def test_alone_it_asks_which(craps):
    status, out, _ = craps("", "what\na\n1,000\n")
    assert status == 0
    assert all(
        words in out for words in ("Play or analyze", "How many games", "1,000 games", "Average per game")
    )


def test_play_offers_another_game_and_ends_with_its_input(craps):
    status, out, _ = craps("play --seed 1", "\n" * 40)
    assert (status, out.count("Play again?") > 1, "2 games:" in out) == (0, True, True)


def test_analyze_json_is_all_that_is_printed(craps):
    _, out, _ = craps("analyze --seed 3 --json", "10k\n")
    result = json.loads(out)
    assert result["games"] == result["wins"] + result["losses"] == sum(result["lengths"].values()) == 10_000
    assert result["rolls"] == sum(result["totals"].values())
    assert result["wins"] == core.analyze(10_000, seed=3).wins == round(100 * result["win_percent"])
    assert result["net_dollars"] == round(10_000 * result["average_per_game"])
    assert json.loads(craps("analyze 10 000 --seed 3 --json")[1]) == result


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("analyze 0", "at least 1"),
        ("analyze -1e6", "negative"),
        ("analyze 1e999999999", "limit"),
        ("analyze 10 --seed x", "seed"),
        ("analyze 10 --workers 0", "workers"),
        ("odds --odds 500", "odds"),
        ("strategies martingal", "Did you mean 'martingale'"),
        ("compare nowhere.craps", "No such file"),
        ("compare pass --bankroll -5", "negative"),
        ("compare pass --rolls 1e9", "limit"),
        ("compare pass --set size", "NAME=VALUE"),
        ("compare dont-pass --crapless", "Crapless"),
        ("compare" + " pass" * 9, "1 to 8"),
        ("rolls .", "Cannot read"),
        ("replay pass -", "No rolls"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(craps, line, cause):
    status, out, err = craps(line)
    assert (status, out, cause in err) == (2, "", True)


def test_odds_takes_the_house_rules(craps):
    rows = json.loads(craps("odds --json --vig up-front --field-12 2")[1])["bets"]
    edges = {row["bet"]: row["edge"] for row in rows}
    assert [edges[name] for name in ("place 6", "buy 4", "field")] == ["1/66", "1/21", "1/18"]
    assert "Don't pass" in craps("odds")[1]


def test_strategies_lists_and_shows(craps):
    assert "  martingale  " in craps("strategies")[1]
    assert "when pass loses" in craps("strategies martingale")[1]


def test_compare_equals_the_function(craps):
    line = "compare field pass --bankroll $200 --minimum 10 --rolls 30 --sessions 1k"
    line += " --stop-win 50 --seed 2 --odds 2x"
    terms = {"bankroll": 200, "minimum": 10, "rolls": 30, "sessions": 1000, "stop_win": 50, "seed": 2}
    expected = core.compare(["field", "pass"], rules=core.HouseRules(odds=2), parameters={"size": 2}, **terms)
    found = json.loads(craps(f"{line} --set size=2 --json")[1])["strategies"]
    for key in ("name", "mean_net", "median_net", "p_ahead", "p_bust"):
        assert [row[key] for row in found] == [getattr(result, key) for result in expected.strategies]
    assert "Field against Pass line" in craps(line)[1]


def test_rolls_and_replay(craps):
    path = str(CASES / "rolls" / "faces-spreadsheet.csv")
    result = json.loads(craps(["rolls", path, "--json"])[1])
    assert (result["rolls"], result["totals"]["8"], result["totals"]["2"]) == (8, 2, 0)
    assert "Too few rolls to tell" in craps(["rolls", path])[1]
    assert json.loads(craps("rolls - --as faces --json", "11 12")[1])["totals"]["3"] == 1
    night = json.loads(craps("replay pass-odds - --bankroll 1000 --minimum 15 --json", "4 4 7")[1])
    assert (night["rolls"], night["net"]) == (3, 120)
    assert "pass odds +$90" in craps("replay pass-odds - --minimum 15", "4 4 7")[1]


def test_the_public_surface_is_documented():
    surface = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    assert set(core.__all__) >= {
        "Game",
        "HouseRules",
        "IllegalBet",
        "InputError",
        "Table",
        "analyze",
        "compare",
    }
    assert all(getattr(core, name) and f"`{name}" in surface for name in core.__all__)


def test_the_readme_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print.*# (.*)", example)


def test_the_version(craps, capsys):
    with pytest.raises(SystemExit):
        craps("--version")
    assert capsys.readouterr().out == f"craps {VERSION}\n"


@pytest.mark.parametrize("typed", ["1.125", "1.500", "0.001"])
def test_a_parameter_is_a_decimal_number(craps, typed):
    out = craps(f"compare martingale --sessions 2 --set factor={typed} --json")[1]
    assert json.loads(out)["strategies"][0]["parameters"]["factor"] == float(typed)


def test_rules_may_be_a_mapping():
    terms = {"sessions": 20, "seed": 1}
    assert (
        core.compare("pass", rules={"minimum": 10}, **terms).as_json()
        == core.compare("pass", minimum=10, **terms).as_json()
    )
    for wrong in ({"minimun": 10}, 10, "strict"):
        with pytest.raises(core.InputError):
            core.compare("pass", rules=wrong)
