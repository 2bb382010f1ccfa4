import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from core import compare
from core.api import exact
from gui.widgets.commands import Command
from tests.helpers import child_processes, said


def run(user, page, **fields):
    user.fill(page.form.terms, **({"sessions": "300", "rolls": "40", "seed": "1"} | fields))
    user.click(page.form.run_button)


def results_of(user, page, **fields):
    run(user, page, **fields)
    user.wait(lambda: page.results.isVisible() and not page.results.solving)
    return page.results


def opened(user, results, at=0):
    """Open a system's row, and return its panel."""
    row = results.ranking.rows[at]
    if not row.isChecked():
        user.click(row)
    return row.panel


def lines(picker):
    rows = range(picker.list.count())
    return [picker.list.item(at).text() for at in rows if picker.list.entry_at(at)]


@pytest.mark.slow
def test_compare_export_and_watch(user, home, tmp_path):
    table = user.open("Table")
    user.click(table.felt.spots["field"])
    saved = (home / "table.json").read_bytes()
    user.click(user.window.header.buttons["Strategies"])
    page = user.page("Strategies")
    user.type(page.form.picker.details.fields["size"], "2")
    results = results_of(user, page)
    ids, terms = ["pass", "pass-odds", "martingale"], {"sessions": 300, "rolls": 40, "seed": 1}
    terms |= {"minimum": 15, "parameters": {"pass.size": 2}}
    expected, solved = compare(ids, **terms), exact(ids, **terms)
    exported = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "c.json").read_text())[
        "strategies"
    ]
    assert [each["p_ahead"] for each in exported] == [each.p_ahead for each in solved.strategies]
    assert exported[0]["median_drawdown"] == expected.as_json()["strategies"][0]["median_drawdown"]
    ahead = results.ranking.rows[0].cells["p_ahead_not_bust"]
    assert (ahead.value.text(), ahead.certainty.text()) == (f"{solved.strategies[0].p_ahead:.1%}", "exact")
    assert user.choose_file(Command.SAVE_REPORT, tmp_path / "c.pdf").read_bytes().startswith(b"%PDF")
    for tab in ("Who is still playing", "Bankroll over time", "Ranking"):
        user.open_tab(results.tabs, tab)
        assert user.choose_file(Command.SAVE_CHART, tmp_path / f"{tab}.png").read_bytes()[1:4] == b"PNG"
    opened(user, results).chart.setFocus()
    user.press("Home")
    assert opened(user, results).chart.reading.text().startswith("Bust")
    user.click(opened(user, results).watch_button)
    user.wait(page.viewer.view.isVisible)
    assert page.viewer.view.playback.net == 100 * expected.strategies[0].median_net
    assert page.viewer.view.felt.spots["pass"].shown.stake == 3000
    assert "On the come-out, bet $30 on pass." in page.viewer.view.happened.toPlainText()
    user.click(page.viewer.view.next_button)
    assert page.viewer.view.heading.text().startswith("Roll 1")
    user.click(page.viewer.landmarks["Worst"])
    user.wait(lambda: "worst" in page.viewer.view.title.text())
    user.type(page.viewer.number, "301")
    user.press("Return")
    assert "limit is 300" in page.viewer.error.text()
    user.type(page.viewer.number, "7")
    user.press("Return")
    user.wait(lambda: page.viewer.view.title.text() == "Pass line: session 7, with fair dice")
    assert (home / "table.json").read_bytes() == saved


def test_stop_leaves_no_worker(user):
    page = user.open("Strategies")
    run(user, page, sessions="10M", rolls="50k", bankroll="1M")
    user.wait(lambda: page.run_bar.status.text().startswith("About"))
    user.click(page.run_bar.stop_button)
    user.wait(page.form.isVisible)
    assert ("Stopped" in page.form.terms.error.text(), child_processes()) == (True, [])


def test_bad_terms_and_too_many_systems(user):
    page = user.open("Strategies")
    run(user, page, goal="-1")
    assert "goal cannot be negative" in page.form.terms.error.text()
    page.form.picker.list.setFocus()
    for _ in range(9):
        user.press("Down", "Space")
    assert (page.form.picker.count.text(), len(page.form.picker.systems())) == ("8 ticked (8 at most)", 8)
    assert "Untick one first" in page.form.picker.error.text()


@pytest.mark.slow
def test_edit_with_an_error_restart_mend_save_and_run(user, home):
    page = user.open("Strategies")
    user.click(page.copy_button)
    user.paste(page.editor.text, 'name "<b>Mine</b>"\nbefore each roll: bet 15 on feild')
    user.wait(lambda: "Line 2, column 29" in page.editor.verdict.text())
    assert "Did you mean 'field'" in page.editor.verdict.text()
    user.click(page.editor.save_button)
    assert page.editor.verdict.text().startswith("✗ Not saved")

    page = user.open("Strategies")
    assert page.write_button.text() == "Continue your draft"
    user.click(page.write_button)
    user.press("Ctrl+End", *["Backspace"] * 4)
    user.qtbot.keyClicks(page.editor.text, "ie")
    user.press("Tab")
    assert page.editor.text.toPlainText().endswith("on field")
    user.refocus()
    user.click(page.editor.save_button)
    assert (home / "systems" / "my-b-mine-b.craps").read_text().endswith("on field")
    run(user, page)
    user.wait(page.results.isVisible)
    (name,) = [label for label in page.results.findChildren(QLabel) if label.text().endswith(". <b>Mine</b>")]
    assert name.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.slow
def test_opening_a_file_asks_before_it_replaces_a_draft(user, tmp_path):
    (tmp_path / "shared.craps").write_text("before each roll: bet 5 / point on field\r\n", "utf-16")
    page = user.open("Strategies")
    user.click(page.write_button)
    user.qtbot.keyClicks(page.editor.text, "# ")
    page.open_file(tmp_path / "shared.craps")
    user.answer("Discard them")
    user.refocus()
    assert "5 / point" in user.choose_file(page.editor.export_button, tmp_path / "copy.craps").read_text()
    user.click(page.editor.save_button)
    run(user, page)
    user.wait(page.form.terms.error.isVisible)
    assert "line 1, column 27: Division by zero" in page.form.terms.error.text()


def test_duplicate_rename_delete_and_undo(user):
    picker = user.open("Strategies").form.picker
    user.menu(Command.DUPLICATE)
    assert lines(picker)[:2] == ["Pass line (copy) (yours)", "Pass line"]
    user.menu(Command.RENAME)
    user.type(user.dialog.field, "W" * 60)
    user.answer("OK")
    user.refocus()
    user.menu(Command.DELETE)
    assert lines(picker)[0] == "Pass line"
    user.click(picker.undo_button)
    assert lines(picker)[0] == "W" * 60 + " (yours)"


@pytest.mark.slow
def test_a_system_twice_with_a_goal_and_then_from_the_past(user):
    page = user.open("Strategies")
    user.menu(Command.AGAIN)
    user.type(page.form.picker.details.fields["size"], "4")
    results = results_of(user, page, goal="345", rolls="")
    names = ["Pass line (1)", "Pass line (2): size 4", "Pass with odds", "Martingale"]
    assert [row.accessibleName() for row in results.ranking.rows] == names
    assert said(opened(user, results).sentence).startswith("You reach the $345 goal")
    before = results.comparison.as_json()
    page = user.open("Strategies")
    user.click(page.past_button)
    assert "Martingale: You reach the $345 goal" in said(user.dialog.findings)
    user.answer("Open in full")
    user.wait(lambda: page.results.isVisible() and not page.results.solving)
    assert page.results.comparison.as_json() == before


@pytest.mark.slow
def test_two_systems_together(user):
    page = user.open("Strategies")
    user.menu(Command.COMBINE)
    user.dialog.choice.setCurrentText("Martingale")
    user.answer("OK")
    user.refocus()
    row = results_of(user, page).ranking.rows[0]
    assert row.accessibleName() == "Pass line + Martingale" and "both set pass" in row.panel.cautions.text()


def test_the_builder_and_the_editors_warnings(user):
    page = user.open("Strategies")
    user.click(page.write_button)
    user.click(page.editor.build_button)
    user.dialog.progression.setCurrentText("Paroli")
    user.type(user.dialog.win, "50")
    user.answer("Open in the editor")
    user.refocus()
    assert 'name "Pass, Paroli ×1, to +$50"' in page.editor.text.toPlainText()
    user.paste(page.editor.text, "before each roll: bet $110 on inside")
    user.wait(page.editor.mend_buttons[1].isVisible)
    assert "$110 each on inside" in page.editor.verdict.text()
    user.click(page.editor.mend_buttons[1])
    assert page.editor.text.toPlainText() == "before each roll: spread $110 over inside"
