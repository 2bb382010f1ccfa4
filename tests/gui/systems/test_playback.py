"""Watching a session: its steps in dollars, and the system's rules a press away."""

from PySide6.QtWidgets import QTabWidget

from core.sessions.playback import play_back_session
from core.sessions.setup import setup_of
from core.strategy.system import built_in
from core.work.jobs import finish
from gui.systems.playback import PlaybackView


def test_the_rules_open_in_dollars_with_the_text_second(user):
    system = built_in("martingale")
    view = PlaybackView()
    view.setParent(user.open())
    view.present(
        finish(play_back_session(system, setup_of({"minimum": 25}, bankroll=800, seed=1), 1)), "A night"
    )
    view.resize(900, 440)
    view.show()
    assert view.happened.toPlainText().startswith("On the come-out, bet $25 on pass.")
    user.click(view.rules_button)
    user.wait(lambda: user.dialog)
    tabs = user.dialog.findChild(QTabWidget)
    assert "Start the wager at $25." in tabs.currentWidget().toPlainText()
    assert tabs.widget(1).toPlainText() == system.source
    user.dialog.accept()
