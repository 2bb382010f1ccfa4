import csv
import io
import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import HouseRules, InputError, compare
from core.comparison import charts, run
from core.comparison.batch import later_batches
from core.comparison.run import simulate
from core.comparison.sentences import sentence
from core.game.dice import Dice
from core.report.data import as_rows
from core.sessions.playback import play_back_session
from core.sessions.setup import setup_of
from core.sessions.throws import LANES
from core.stats.summaries import Moments, Spread
from core.strategy.system import BUILT_IN, built_in, system_of
from core.text.export import csv_bytes, json_text
from core.work.jobs import finish


def near(estimate, truth):
    """Within 3.3 standard errors."""
    return abs(estimate.value - truth) <= 1.7 * (estimate.high - estimate.low) / 2


@pytest.mark.parametrize("id", BUILT_IN)
@pytest.mark.slow
def test_a_watched_session_is_its_lane_of_the_batch(id):
    setup = setup_of(
        HouseRules(minimum=10), bankroll=250, rolls=60, sessions=LANES + 50, seed=9, stop_win=200
    )
    nets = finish(later_batches(built_in(id), setup, range(1, 2)))[0].nets
    for lane in (0, nets.argmin(), nets.argmax()):
        assert finish(play_back_session(built_in(id), setup, LANES + int(lane) + 1)).net == nets[lane]


@pytest.mark.parametrize(("units", "chance", "sessions"), [(10, 0.429756, 8000), (20, 0.362231, 2000)])
@pytest.mark.slow
def test_gamblers_ruin(units, chance, sessions):
    (flat,) = compare(
        "pass", bankroll=5 * units, stop_win=5 * units, rolls=10**6, sessions=sessions, seed=1
    ).strategies
    assert near(flat.figures["p_ahead"], chance)
    assert flat.p_ahead + flat.p_bust == pytest.approx(1)


@pytest.mark.parametrize(
    ("id", "edge"), [("pass", 7 / 495), ("dont-pass", 3 / 220), ("field", 1 / 36), ("place-6-8", 1 / 66)]
)
def test_flat_systems_lose_their_exact_edge(id, edge):
    totals = compare(id, bankroll=10**5, rolls=100, sessions=LANES, seed=2).strategies[0].sample.totals
    assert totals.edge.top.average == pytest.approx(edge * totals.edge.bottom.average)
    assert near(totals.net.mean, -totals.edge.top.average)


def test_one_game_with_full_odds():
    totals = (
        compare("pass-odds", bankroll=1000, rolls=2, sessions=LANES, seed=2, minimum=10)
        .strategies[0]
        .sample.totals
    )
    # Two rolls start a second game a third of the time, and that one gets no odds.
    assert near(totals.edge.bottom.mean, 1000 * (1 + 25 / 9 + 1 / 3))
    assert near(totals.edge.top.mean, 1000 * 7 / 495 * 4 / 3)


@pytest.mark.slow
def test_a_result_depends_on_neither_the_other_systems_nor_the_workers():
    setup = setup_of(HouseRules(), bankroll=60, rolls=15, sessions=2 * LANES + 7, seed=4)
    alone = finish(simulate([built_in("martingale")], setup, 0)).as_json()
    crowd = finish(simulate([built_in(id) for id in ("field", "martingale", "inside")], setup, 3)).as_json()
    assert crowd["strategies"][1] == alone["strategies"][0]
    assert crowd["sessions"] == 2 * LANES + 7


@pytest.mark.parametrize("dice", [Dice(), Dice.sevens(7, point_only=True)], ids=["fair", "loaded"])
@pytest.mark.slow
def test_batches_that_are_played_at_once_come_to_what_they_do_alone(dice, monkeypatch):
    setup = setup_of(HouseRules(), bankroll=40, rolls=10, sessions=10 * LANES + 7, seed=4, dice=dice)
    systems = [built_in("pass-odds"), built_in("martingale")]
    assert [len(group) for group in run._later_batches(systems, setup, 0)] == [8, 2]
    at_once = finish(simulate(systems, setup, 0)).as_json()
    monkeypatch.setattr(run, "batches_at_once", lambda program, setup: 1)
    assert at_once == finish(simulate(systems, setup, 0)).as_json()


def test_a_system_that_remembers_much_is_played_a_batch_at_a_time():
    lists = "\n".join(f"remember {name} = list of (1, 2)" for name in ("a1", "a2", "a3", "a4"))
    system = system_of(f"{lists}\nbefore each roll: bet 5 on field", "x")
    setup = setup_of(None, bankroll=300, sessions=10**6)
    assert {len(group) for group in run._later_batches([system], setup, 0)} == {1}


def test_differences_are_paired():
    result = compare(["pass", "pass", "field"], rolls=100, sessions=3000, seed=1)
    twin, against_field, _ = result.as_json()["differences"]
    assert (twin["mean"], twin["interval"], twin["tie"]) == (0, [0, 0], True)
    assert against_field["mean"] == pytest.approx(
        result.strategies[0].mean_net - result.strategies[2].mean_net
    )
    assert not against_field["tie"]
    assert [result.name for result in result.strategies] == ["Pass line (1)", "Pass line (2)", "Field"]


def test_the_bankroll_needed_is_enough():
    terms = {"rolls": 100, "sessions": 4000, "seed": 5, "minimum": 10}
    needed = compare("pass", **terms).as_json()["strategies"][0]["bankroll_95"]
    assert compare("pass", bankroll=needed, **terms).strategies[0].p_bust <= 0.05
    assert compare("pass", bankroll=needed - 10, **terms).strategies[0].p_bust > 0.05


def test_landmarks_bands_and_survival_agree_with_the_sessions():
    result = compare("field", bankroll=30, rolls=40, sessions=500, seed=6)
    (field,) = result.strategies
    nets = {
        name: finish(play_back_session(field.system, result.setup, n)).net
        for name, n in field.sample.landmarks().items()
    }
    assert nets == {
        "Worst": -3000,
        "Median": 100 * field.median_net,
        "Best": field.sample.totals.nets.values[-1],
    }
    assert charts.survival(result, field)[1][-1].value == pytest.approx(1 - field.p_bust)
    _, bands = charts.bankroll_bands(result, field.sample)
    assert (bands[2][0], bands[2][-1]) == (3000, 3000 + 100 * field.median_net)


def test_drawdown_is_the_deepest_fall_from_a_peak():
    result = compare("martingale", rolls=80, sessions=1, seed=8)
    nets = np.array(
        [0, *(f.left.net for f in finish(play_back_session(built_in("martingale"), result.setup, 1)).frames)]
    )
    assert result.strategies[0].sample.totals.drawdowns.values == [(np.maximum.accumulate(nets) - nets).max()]


def test_a_lucky_mean_is_never_called_an_edge():
    lucky = next(
        s
        for seed in range(50)
        if (s := compare("pass", sessions=3, rolls=20, seed=seed).strategies[0]).mean_net > 0
    )
    assert "It costs about" in sentence(lucky)


def test_one_session_has_no_interval_and_valid_json():
    document = json.loads(json_text(compare(["pass", "field"], sessions=1, rolls=5).as_json()))
    assert document["strategies"][0]["intervals"]["mean_net"] == [None, None]
    assert document["differences"][0]["tie"]


def test_parameters():
    result = compare(["pass", "field"], sessions=50, rolls=9, seed=1, parameters={"size": 2, "field.size": 3})
    plain = compare(["pass", "field"], sessions=50, rolls=9, seed=1)
    assert [s.mean_net for s in result.strategies] == pytest.approx(
        [n * s.mean_net for n, s in zip((2, 3), plain.strategies, strict=True)]
    )
    with pytest.raises(InputError, match="Did you mean 'size'"):
        compare("pass", parameters={"sise": 2})


def test_a_name_stays_text_in_a_spreadsheet(tmp_path):
    (tmp_path / "x.craps").write_text('name "=1+1"\ndescription "@SUM(A1)"\nbefore each roll: bet 5 on field')
    result = compare([tmp_path / "x.craps", "pass"], sessions=20, rolls=5, seed=77)
    rows = list(csv.reader(io.StringIO(csv_bytes(as_rows(result.report())).decode("utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]
    assert ["'=1+1", "description", "'@SUM(A1)"] in [row[:3] for row in rows]
    assert ["run", "seed", "77"] in [row[:3] for row in rows]


def test_a_fault_in_a_worker_keeps_its_line(tmp_path):
    (tmp_path / "x.craps").write_text("before each roll:\n bet 5 / (rolls - 3) * 0 on field")
    with pytest.raises(InputError, match=r"x, line 2.*Division by zero"):
        compare(tmp_path / "x.craps", sessions=LANES, workers=2)


@given(st.lists(st.lists(st.integers(-999, 999), min_size=1, max_size=30), min_size=1, max_size=4))
def test_summaries_merge_to_those_of_the_whole(parts):
    whole, start = np.concatenate(parts), len(parts[0])
    spread, moments = Spread.of(np.array(parts[0])), Moments.of(np.array(parts[0]))
    for part in map(np.array, parts[1:]):
        spread, moments, start = (
            spread + Spread.of(part, start),
            moments + Moments.of(part),
            start + len(part),
        )
    assert (moments.average, moments.squares) == pytest.approx(
        (whole.mean(), whole.var() * len(whole)), abs=1e-6
    )
    for share in (0.05, 0.5, 0.99):
        value, low, high = spread.percentile(share)
        assert low <= value == sorted(whole)[math.ceil(share * len(whole) - 1e-9) - 1] <= high
    assert spread.session(1) == whole.argmin() + 1
