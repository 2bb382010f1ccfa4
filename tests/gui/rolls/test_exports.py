"""What the cards and the exports of a check say, against a log that can be counted by eye."""

import json

import pytest

from gui.widgets.commands import Command
from tests.gui.exports import csv_records, csv_values, pdf_says


@pytest.mark.slow
def test_every_format_has_the_figures_and_the_account(user, tmp_path):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "Friday night\nAnn: 4 4 8 7\nBo: 6 9 6 5 3 7")
    findings = page.findings
    user.wait(findings.isVisible)
    cards = [card.stat.value.text() for card in findings.figures.cards.values()]
    assert cards == ["5.00", "5.0", "50.0%", "6 rolls"]

    path = user.choose_file(Command.EXPORT_CSV, tmp_path / "r.csv")
    result, records = csv_values(path), csv_records(path)
    assert [float(result[key]) for key in ("rolls", "rolls_per_seven", "p_point_made")] == [10, 5, 0.5]
    assert csv_values(path, "totals")["4"] == "2"
    labels = [(row["name"], row["rolls"], row["sevens"]) for row in records if row["section"] == "labels"]
    assert labels == [("Ann", "4", "1"), ("Bo", "6", "1")]
    assert [row["text"] for row in records if row["section"] == "skipped"] == ["Friday night"]

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "r.json").read_text("utf-8"))
    assert (document["hands"], document["points_made"], document["totals"]["7"]) == ({"4": 1, "6": 1}, 2, 2)
    assert document["rolls_per_seven_interval"] == pytest.approx([1.96, 17.64], abs=0.01)

    assert pdf_says(
        user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf"),
        "10 rolls, as totals",
        "line 1: a title or a note: Friday night",
        "Rolls per seven 5.00 6.00 1.96 to 17.64",
        "Bo 6 1 6.00",
    )
