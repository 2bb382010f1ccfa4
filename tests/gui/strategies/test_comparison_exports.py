"""What a comparison's tables and exports say."""

import json
import re

import pytest

from core import compare, exact
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, csv_values, pdf_says
from tests.gui.strategies.test_strategies import results_of

SYSTEMS = ["pass", "pass-odds", "martingale"]
TERMS = {"sessions": 300, "rolls": 40, "seed": 1, "minimum": 15}


@pytest.mark.slow
def test_the_exports_hold_each_systems_figures(user, tmp_path):
    results_of(user, user.open("Strategies"))
    solved, sampled = exact(SYSTEMS, **TERMS).strategies, compare(SYSTEMS, **TERMS).strategies

    path = user.choose_file(Command.EXPORT_CSV, tmp_path / "c.csv")
    assert csv_values(path, "run").items() >= {"bankroll": "300", "sessions": "300", "seed": "1"}.items()
    for result, sample in zip(solved, sampled, strict=True):
        values = csv_values(path, result.name)
        assert (float(values["p_ahead"]), float(values["mean_net"])) == (result.p_ahead, result.mean_net)
        assert float(values["median_drawdown"]) == sample.figures["median_drawdown"].value / 100
    pair, *_ = (row for row in csv_records(path) if row["section"] == "differences")
    gap = solved[0].mean_net - solved[1].mean_net
    assert (pair["pair"], pair["expected_gap_method"]) == ("Pass line against Pass with odds", "exact")
    assert float(pair["expected_gap"]) == pytest.approx(gap)

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "c.json").read_text("utf-8"))
    assert [each["p_bust"] for each in document["strategies"]] == [each.p_bust for each in solved]
    assert document["differences"][0]["expected_gap"] == pytest.approx(gap)

    best_first = sorted(solved, key=lambda each: -each.p_ahead)
    ranking = [row["system"] for row in csv_records(path) if row["section"] == "ranking"]
    assert ranking == [each["system"] for each in document["ranking"]] == [each.name for each in best_first]
    assert pdf_says(
        user.choose_file(Command.SAVE_REPORT, tmp_path / "c.pdf"),
        "40 rolls, seed 1",
        "Martingale: You end ahead",
        "Ranked by the chance of ending ahead",
        "System Bust Behind Even Ahead Bring Cost an hour",
        " ".join(each.name for each in best_first),
        "Ends ahead" + "".join(f"{each.p_ahead:.1%} exact" for each in best_first),
        f"loses less ${abs(gap):.2f} exact",
    )


@pytest.mark.slow
def test_each_row_of_all_figures_has_one_precision(user):
    sheet = results_of(user, user.open("Strategies")).figures
    assert (
        sheet.text(0, 0) == f"{max(each.p_ahead for each in exact(SYSTEMS, **TERMS).strategies):.1%}\nexact"
    )
    for row in range(sheet.model().rowCount()):
        cells = " ".join(sheet.text(row, column) for column in range(len(SYSTEMS)))
        decimals = {len(digits) for digits in re.findall(r"\d[\d,]*\.?(\d*)", cells)}
        assert len(decimals) <= 1, cells
