import pytest

from gui.rolls.asking.view import AskingView
from gui.widgets.commands import Command
from tests.helpers import CASES


@pytest.mark.slow
def test_from_paste_to_replay(user):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "Friday, table 3\n4 4 7")
    user.wait(page.findings.isVisible)
    assert page.reader.preview.text().startswith("3 rolls, as totals")
    assert page.findings.headline.text() == "Too few rolls to tell"
    user.click(page.findings.replay_button)
    user.click(page.replay.form.run_button)
    user.wait(page.replay.replays.isVisible)
    assert [page.replay.replays.sheet.text(1, column) for column in (0, 2)] == ["Pass with odds", "+$120"]
    user.press("Down")
    user.click(page.replay.replays.watch_button)
    user.press("End")
    assert (page.replay.watch.net.value.text(), page.replay.watch.dice.isVisible()) == ("+$120", False)


@pytest.mark.slow
def test_a_log_that_reads_two_ways_gets_a_choice(user):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "11 12 12 11")
    user.wait(lambda: isinstance(page.current, AskingView))
    user.press("Esc")
    assert not page.findings.isVisible()
    user.click(page.reading.ask_button)
    user.press("Return")
    user.wait(page.findings.isVisible)
    chosen = page.reading.check.log.rolls
    page = user.open("Real rolls")
    user.wait(page.findings.isVisible)
    assert page.reading.check.log.rolls == chosen
    user.click(page.reader.account.another_way_button)
    assert page.asking.isVisible()


def test_a_question_does_not_interrupt_typing(user):
    page = user.open("Real rolls")
    user.type(page.reader.box, "11 12 12 11")
    user.wait(page.reading.ask_button.isVisible)
    assert page.reader.box.hasFocus()


@pytest.mark.slow
def test_open_drop_and_a_long_paste(user):
    page = user.open("Real rolls")
    user.choose_file(page.reader.open_button, CASES / "rolls" / "refuse-wrong-total.csv")
    user.wait(lambda: "line 3" in page.reading.cause.text().lower())
    user.click(user.window.header.buttons["Play"])
    user.drop(user.window, CASES / "rolls" / "faces-spreadsheet.csv")
    user.wait(page.findings.isVisible)
    assert "'Die 2'" in page.reader.preview.text()
    user.paste(page.reader.box, "6 8 7 " * 20_000)
    user.wait(lambda: page.reader.preview.text().startswith("60,000 rolls"))
    assert page.findings.headline.text() == "These rolls do not look fair"
    user.click(page.reader.bar.new_button)
    assert not page.findings.isVisible() and page.reader.bar.pages.count() == 2


@pytest.mark.slow
def test_the_sample_is_read_and_marked(user, tmp_path):
    page = user.open("Real rolls")
    user.click(page.reading.sample_button)
    user.wait(page.findings.isVisible)
    lit = page.reader.box.extraSelections()
    assert [each.cursor.selectedText() for each in lit] == page.reading.check.log.first(999)
    assert page.reading.check.shooters == 24
    assert user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
