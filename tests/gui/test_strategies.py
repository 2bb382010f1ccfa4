import json

import psutil
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from core import compare


def run(user, page, **fields):
    for name, text in ({"sessions": "300", "rolls": "40", "seed": "1"} | fields).items():
        user.type(page.form.fields[name], text)
    user.click(page.form.run_button)


def test_compare_export_and_watch(user, home, tmp_path):
    table = user.open("Table")
    user.click(table.felt.spots["field"])
    saved = (home / "table.json").read_bytes()
    user.click(user.window.modes["Strategies"])
    page = user.window.page("Strategies")
    user.type(page.form.picker.fields["size"], "2")
    run(user, page)
    user.wait(page.results.isVisible)
    ids, terms = ["pass", "pass-odds", "martingale"], {"sessions": 300, "rolls": 40, "seed": 1}
    expected = compare(ids, minimum=15, parameters={"pass.size": 2}, **terms)
    exported = user.choose_file(page.results.json_button, tmp_path / "c.json").read_text()
    assert json.loads(exported) == json.loads(json.dumps(expected.as_json()))
    for tab in (0, 3, 4):
        page.results.tabs.setCurrentIndex(tab)
        assert user.choose_file(page.results.png_button, tmp_path / f"{tab}.png").read_bytes()[1:4] == b"PNG"
    page.results.tabs.setCurrentIndex(0)
    user.click(page.results.watch_buttons[0])
    user.wait(page.watch.isVisible)
    assert page.watch.story.net == 100 * expected.strategies[0].median_net
    assert page.watch.felt.spots["pass"].shown.stake == 3000
    assert "Line 5: before each roll" in page.watch.happened.toPlainText()
    user.click(page.watch.next_button)
    assert page.watch.heading.text().startswith("Roll 1")
    user.click(page.landmarks["Worst"])
    user.wait(lambda: "worst" in page.watch.title.text())
    user.type(page.session, "301")
    user.press("Return")
    assert "limit is 300" in page.watch_error.text()
    user.type(page.session, "7")
    user.press("Return")
    user.wait(lambda: page.watch.title.text() == "Pass line: session 7")
    assert (home / "table.json").read_bytes() == saved


def test_stop_leaves_no_worker(user):
    page = user.open("Strategies")
    run(user, page, sessions="10M", rolls="50k", bankroll="1M")
    user.wait(lambda: page.run_bar.status.text().startswith("About"))
    user.click(page.run_bar.stop_button)
    user.wait(page.form.isVisible)
    assert ("Stopped" in page.form.error.text(), psutil.Process().children()) == (True, [])


def test_bad_terms_and_too_many_systems(user):
    page = user.open("Strategies")
    run(user, page, bankroll="-1")
    assert "bankroll cannot be negative" in page.form.error.text()
    page.form.picker.list.setFocus()
    for _ in range(9):
        user.press("Down", "Space")
    run(user, page, bankroll="300")
    assert "from 1 to 8 systems, not 10" in page.form.error.text()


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
    (name,) = [label for label in page.results.findChildren(QLabel) if label.text() == "<b>Mine</b>"]
    assert name.textFormat() == Qt.TextFormat.PlainText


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
    user.wait(page.form.error.isVisible)
    assert "line 1, column 27: Division by zero" in page.form.error.text()
