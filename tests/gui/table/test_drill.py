from core.practice.drill_questions import paid
from core.store.home import Home
from core.table.house_rules import HouseRules
from gui.table.drill import DrillDialog


def opened(user, folder):
    dialog = DrillDialog(user.window, HouseRules(), Home(folder))
    dialog.show()
    dialog.activateWindow()
    user.wait(dialog.answer.hasFocus)
    return dialog


def reply(user, dialog, text):
    user.qtbot.keyClicks(dialog.answer, text)
    user.press("Return")


def right_answer(dialog):
    return f"${paid(HouseRules(), dialog.drill.question) // 100:,}"


def test_the_drill_is_played_by_keyboard_and_keeps_scores_and_misses(user, tmp_path):
    user.open()
    dialog = opened(user, tmp_path)
    reply(user, dialog, "lots")
    assert "answer" in dialog.verdict.text() and not dialog.drill.scores
    reply(user, dialog, right_answer(dialog))
    assert dialog.verdict.text().startswith("Right") and "×" in dialog.working.text()
    user.press("Return")
    missed = dialog.drill.question
    reply(user, dialog, "0.01")
    assert "not $0.01" in dialog.verdict.text()
    user.press("Escape")

    dialog = opened(user, tmp_path)
    assert dialog.drill.question == missed and "missed this one" in dialog.working.text()
    user.press("Tab", "Tab", "Return")
    assert dialog.verdict.text().endswith("will come back.") and dialog.answer.hasFocus()
    assert [cell.text() for cell in dialog.scores["All"]] == ["0 of 1", "1 of 3"]
    dialog.close()
