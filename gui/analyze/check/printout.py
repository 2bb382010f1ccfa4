"""Referee a program from its printout, which is pasted, dropped, opened or handed over by a class."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.checking.referee.decision import Decision
from core.checking.referee.games import games_to_feed
from core.checking.referee.key import Entry, Meaning, Settled
from core.checking.referee.report import report_of
from core.checking.referee.ruling import referee
from core.checking.referee.source import text_of
from core.checking.rulings import Ruling
from core.game.game_rules import GameRules
from core.report.parts import Report
from core.work.jobs import at_once
from gui.analyze.check.badge import RulingBadge
from gui.analyze.check.key import KeyTable, ResultButtons
from gui.analyze.check.listing import Listing
from gui.widgets.announce import announce
from gui.widgets.controls import button, label, tabs
from gui.widgets.drops import take_files
from gui.widgets.files import choose_file, export
from gui.widgets.layout import card, column, frame, row, scrolled
from gui.widgets.report.exports import export_button, offer_exports
from gui.worker import Ending, LatestJob
from gui.workspace import Workspace

_PAUSE = 250  # milliseconds without typing, after which the printout is refereed
_PATIENCE = 400  # milliseconds of refereeing, after which the last ruling is taken down
_QUESTION = "Does your program follow the rules?"
_BUSY = "Reading the printout…"
_INVITATION = (
    "Have it print every roll, and whether each game is won or lost, in any language. "
    "You are shown the first line that breaks the rules."
)
_ABOUT_THE_KEY = (
    "Each kind of line will be listed here once, with what it was taken to mean. "
    "If a meaning is mistaken, click it to change it."
)


class PrintoutView(QWidget):
    """The ruling, above the printout and its key.

    One that is `read_only` shows only what `show_printout` hands it. `key_corrected` carries the whole
    settled key, by shape, each time that the user changes it.
    """

    key_corrected = Signal(object)

    def __init__(self, workspace: Workspace, *, read_only: bool = False) -> None:
        super().__init__()
        self.decision: Decision | None = None
        self._workspace = workspace
        self._settled: dict[str, Meaning] = {}
        self._game: GameRules | None = None
        self._judging = LatestJob(self)
        self._judging.ended.connect(self._present)
        self._opening = LatestJob(self)
        self._opening.ended.connect(self._take_text)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._judge)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._patience.timeout.connect(self._say_busy)
        sides = row((self._printout_side(read_only), 5), (self._key_side(), 6))
        self.setLayout(column(self._ruling_card(), (sides, 1), spacing=6))
        self.setFocusProxy(self.text)
        self._say(_QUESTION, _INVITATION)
        offer_exports(self.export_button, "printout-ruling", self._report)
        workspace.game_changed.connect(self._judge_soon)
        if read_only:
            self.open_button.hide()
        else:
            take_files(self, self.open_file)

    def _ruling_card(self) -> QWidget:
        self.badge = RulingBadge()
        self.headline = label("", "figure", wrap=True)
        self.reason = label(wrap=True)
        self.line_button = button("", self._go_to_marked_line, "link")
        words = column(self.headline, self.reason, spacing=1)
        return card(row(self.badge, (words, 1), self.line_button, spacing=12), margin=8)

    def _printout_side(self, read_only: bool) -> QWidget:
        self.text = Listing(read_only=read_only)
        self.text.edited.connect(self._judge_soon)
        self.text.replaced.connect(self._start_afresh)
        self.text.refused.connect(self._refuse)
        self.open_button = button("Open…", self._choose_file)
        self.games_button = button("Save test games…", self._save_test_games)
        self.games_button.setToolTip(
            "Rolls that reach every rule, with their right verdicts, to feed to a program."
        )
        self.export_button = export_button()
        side = QWidget()
        buttons = row(self.open_button, self.games_button, None, self.export_button)
        side.setLayout(column((self.text, 1), buttons, spacing=6))
        return side

    def _key_side(self) -> QWidget:
        self.key = KeyTable()
        self.key.entry_chosen.connect(self._light)
        self.key.corrected.connect(self._correct)
        self.text.line_chosen.connect(self.key.choose_line)
        self._about_key = label(_ABOUT_THE_KEY, "muted", wrap=True, center=True)
        self.findings = label(wrap=True)
        findings = scrolled(column(self.findings, None, margin=6), "Findings")
        self.results = ResultButtons(self.key)
        key = frame(column((self.key, 1), self.results, spacing=4))
        self.tabs = tabs("The key and the findings", {"The key": key, "Findings": findings})
        return card(self._about_key, self.tabs, margin=6)

    def show_printout(self, text: str, settled: Settled, game: GameRules | None = None) -> None:
        """Referee a printout with the meanings that are settled, by this game or else the one in use."""
        self.text.replace(text)
        self._settled, self._game = dict(settled), game

    def open_file(self, path: Path) -> None:
        """Put a file's text in the box, where it is then refereed."""
        self._opening.start(at_once(text_of, path))

    def _take_text(self, ending: Ending) -> None:
        if ending.error:
            self._refuse(ending.message)
        elif not ending.stopped:
            self.text.replace(ending.value)

    def _choose_file(self) -> None:
        choose_file(self, "Open a printout", "Printouts (*.txt *.log *.out *.csv)", self.open_file)

    def _game_in_use(self) -> GameRules:
        return self._game or self._workspace.game

    def _save_test_games(self) -> None:
        export(self, "test-games", {"txt": lambda: games_to_feed(self._game_in_use()).encode()})

    def _report(self) -> Report:
        assert self.decision
        return report_of(self.decision)

    def _start_afresh(self) -> None:
        """Forget the last printout's ruling, and its key, which need not hold for another program."""
        self._stop_judging()
        self._settled = {}
        self._say(_BUSY, "")

    def _refuse(self, reason: str) -> None:
        self._stop_judging()
        self._say("That cannot be checked", reason)

    def _correct(self, shape: str, meaning: Meaning | None) -> None:
        if meaning is None:
            self._settled.pop(shape, None)
        else:
            self._settled[shape] = meaning
        self._judge()
        self.key_corrected.emit(dict(self._settled))

    def _stop_judging(self) -> None:
        self._pause.stop()
        self._judging.cancel()
        self.export_button.setEnabled(False)

    def _judge_soon(self) -> None:
        self._stop_judging()
        self._pause.start()

    def _judge(self) -> None:
        self._stop_judging()
        if self.text.is_writing:
            return
        text = self.text.printout()
        if text.strip():
            self._judging.start(at_once(referee, text, self._game_in_use(), dict(self._settled)))
            self._patience.start()
        else:
            self._say(_QUESTION, _INVITATION)

    def _say_busy(self) -> None:
        if self._judging.running:
            self.headline.setText(_BUSY)
            self.reason.setText("")
            self.badge.show_ruling(None)

    def _say(self, headline: str, reason: str, decision: Decision | None = None) -> None:
        if decision is None and self.tabs.isAncestorOf(self.focusWidget() or self):
            self.text.setFocus()  # since the key is about to be hidden
        self.decision = decision
        self.headline.setText(headline)
        self.reason.setText(reason)
        self.badge.show_ruling(decision.ruling if decision else None)
        self.export_button.setEnabled(decision is not None)
        self._about_key.setVisible(decision is None)
        self.tabs.setVisible(decision is not None)
        line = (decision.line or decision.doubted_line) if decision else None
        self.line_button.setText(f"Go to line {line:,}" if line else "")
        self.line_button.setVisible(bool(line))
        self.text.light(())
        self.key.show_key(decision.key if decision else ())
        self.text.mark(line, decision.ruling if decision else Ruling.UNSURE)

    def _present(self, ending: Ending) -> None:
        if ending.error:
            self._say("This cannot be checked yet", ending.message)
            return
        if ending.stopped:
            return
        decision: Decision = ending.value
        # The feedback on a right program would only repeat the headline.
        reason = " ".join(decision.reasons) if decision.ruling is Ruling.RIGHT else decision.feedback
        self._say(decision.headline.removesuffix("."), reason, decision)
        self.findings.setText("\n\n".join([*decision.reasons, self._report().terms.words]))
        if self.text.marked and not self.key.entry:
            self.key.choose_line(self.text.marked)
        announce(self, f"{decision.headline} {reason}")

    def _light(self, entry: Entry) -> None:
        self.text.light(entry.lines)
        if self.key.hasFocus():
            self.text.bring_lit_into_view()

    def _go_to_marked_line(self) -> None:
        if self.text.marked:
            self.text.scroll_to(self.text.marked)
            self.key.choose_line(self.text.marked)
