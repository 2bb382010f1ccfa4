"""The editor offers both wordings of an amount that could be each or a total."""

import pytest
from PySide6.QtCore import Qt

from core import HouseRules
from core.store.home import Home
from core.store.systems import SavedDraft, Shelf
from gui.systems.editor import Editor
from gui.worker import Worker


@pytest.mark.parametrize(("choice", "words"), [(0, "bet $66 each on inside"), (1, "spread $66 over inside")])
@pytest.mark.slow
def test_a_click_rewrites_the_action_and_undo_brings_it_back(qtbot, choice, words):
    store = SavedDraft(Home())
    editor = Editor(Shelf(Home()), store, HouseRules)
    qtbot.addWidget(editor)
    editor.show()
    text = "# 🎲\nbefore each roll: {}  # mine"
    editor.text.setPlainText(text.format("bet $66 on inside"))
    button = editor.mend_buttons[choice]
    qtbot.waitUntil(button.isVisible)
    assert button.text() == words
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    assert (store.draft.text, button.isVisible()) == (text.format(words), False)
    assert "No errors" in editor.verdict.text()
    editor.text.undo()
    qtbot.waitUntil(button.isVisible)
    qtbot.waitUntil(lambda: not editor.findChildren(Worker), timeout=30_000)
    store.close()
