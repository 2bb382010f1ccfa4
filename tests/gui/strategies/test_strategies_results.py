"""Results keep to their own dice and figures, and a failure leads back to the form."""

import json
import re

import pytest
from PySide6.QtCore import Qt

from core.game.dice import FAIR, Dice
from gui.rolls.findings import Findings
from gui.rolls.log_note import LogNote
from gui.strategies.system_panel import SystemPanel
from gui.systems.playback import PlaybackView
from gui.systems.replays import ReplaysView
from tests.core.store.test_recent import sql
from tests.gui.strategies.test_strategies import opened, results_of, run
from tests.helpers import said

LOADED = Dice.sevens(8)


def fail(*_arguments, **_keywords):
    raise ZeroDivisionError("no luck")


def use_dice(user, dice):
    user.window._workspace.use_dice(dice)


def stored_records(home):
    return [json.loads(text) for (text,) in sql(home, "SELECT record FROM entries")]


def past_findings(user):
    page = user.open("Strategies")
    user.click(page.past_button)
    return page, said(user.dialog.findings)


@pytest.mark.slow
def test_past_comparisons_gives_the_exact_figures_that_came_after_leaving(user):
    page = user.open("Strategies")
    run(user, page)
    user.wait(page.results.isVisible)
    user.click(page.results.back_button)
    user.wait(lambda: not page.results.solving)
    sentences = [said(row.panel.sentence) for row in page.results.ranking.rows]
    _, findings = past_findings(user)
    assert findings.startswith("Solved exactly")
    assert all(sentence in findings for sentence in sentences)
    assert user.dialog.sheet.model().rowCount() == 1


@pytest.mark.slow
def test_an_entry_with_no_heading_opens_and_takes_the_figures_of_its_page(user, home):
    results_of(user, user.open("Strategies"))
    user.window.close()
    (entry,) = stored_records(home)
    (home / "craps.db").unlink()
    (home / "craps.copy.db").unlink()
    old = {key: entry[key] for key in ("when", "systems", "terms")} | {"findings": ["As sampled."]}
    document = {"format": "craps-comparisons", "version": 1, "entries": [old]}
    (home / "comparisons.json").write_text(json.dumps(document))
    page, findings = past_findings(user)
    assert findings.startswith("300 sessions. Fair dice") and findings.endswith("As sampled.")
    user.answer("Open in full")
    user.wait(lambda: page.results.isVisible() and not page.results.solving)
    assert stored_records(home) == [entry]


@pytest.mark.slow
def test_enter_on_the_list_opens_a_past_comparison(user):
    results_of(user, user.open("Strategies"))
    page, _ = past_findings(user)
    user.qtbot.keyClick(user.dialog.sheet, Qt.Key.Key_Return)
    assert user.dialog is None
    user.wait(page.results.isVisible)


@pytest.mark.slow
def test_a_past_comparison_is_deleted_only_once_that_is_confirmed(user, home):
    results_of(user, user.open("Strategies"))
    page, _ = past_findings(user)
    dialog = user.dialog
    user.click(dialog.delete_button)
    user.answer("Cancel")
    assert len(stored_records(home)) == 1
    user.click(dialog.delete_button)
    user.answer("Delete")
    assert stored_records(home) == []
    assert said(dialog.findings) == "There are no past comparisons." and not dialog.open_button.isEnabled()
    user.answer("Close")
    assert not page.past_button.isVisible()


@pytest.mark.slow
def test_a_result_says_when_its_dice_are_not_the_windows(user):
    page = user.open("Strategies")
    results = results_of(user, page)
    assert results.terms.text().startswith("Fair dice") and not results.dice_note.isVisible()
    use_dice(user, LOADED)
    assert results.dice_note.isVisible()
    user.click(opened(user, results).watch_button)
    user.wait(page.viewer.view.isVisible)
    assert page.viewer.dice_note.isVisible()
    user.click(page.viewer.view.back_button)
    user.click(results.dice_note.again_button)
    user.wait(lambda: results.isVisible() and not results.solving)
    assert (results.comparison.setup.dice, results.dice_note.isVisible()) == (LOADED, False)

    page = user.open("Strategies")
    use_dice(user, FAIR)
    user.click(page.past_button)
    assert [user.dialog.sheet.text(row, 2) for row in (0, 1)] == ["Loaded", "Fair"]
    assert user.dialog.dice_note.isVisible()
    user.answer("Open in full")
    user.wait(page.results.isVisible)
    assert "is for loaded dice" in said(page.results.dice_note.words)


@pytest.mark.slow
def test_the_legend_lists_what_is_drawn_and_the_row_agrees(user):
    results = results_of(user, user.open("Strategies"), bankroll="10", minimum="1", goal="20", rolls="")
    card = opened(user, results)
    legend = re.sub("<.*?>|█", "", card.chart.plot.legend).replace("&nbsp;", " ")
    assert legend.split() == ["Bust", "(−$10)", "Goal", "(+$10)"]
    goal, bust = (results.ranking.rows[0].cells[key] for key in ("p_goal", "p_bust"))
    assert (goal.value.text(), bust.value.text(), goal.certainty.text()) == ("43.0%", "57.0%", "exact")
    assert card.chart.plot.readings[0].words == "Bust (−$10): 57.0%."
    assert "seed" not in results.terms.text() and "seed is 1" in results.figures_note.text()


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.slow
def test_a_result_that_cannot_be_shown_leads_back_to_the_form(user, monkeypatch, exact):
    present = SystemPanel.present

    def present_or_fail(panel, result, section, terms):
        if bool(result.solved) == exact:
            fail()
        present(panel, result, section, terms)

    page = user.open("Strategies")
    with monkeypatch.context() as patch:
        patch.setattr(SystemPanel, "present", present_or_fail)
        run(user, page)
        user.wait(page.form.terms.error.isVisible)
    assert "no luck" in page.form.terms.error.text()
    assert not page.results_button.isVisible()
    assert results_of(user, page).heading.text().startswith("Solved exactly")


@pytest.mark.slow
def test_a_session_that_cannot_be_shown_leads_back_to_the_results(user, monkeypatch):
    page = user.open("Strategies")
    results = results_of(user, page)
    monkeypatch.setattr(PlaybackView, "present", fail)
    user.click(opened(user, results).watch_button)
    user.wait(lambda: not page.viewer.run_bar.running)
    assert results.isVisible()


def test_a_log_or_a_replay_that_cannot_be_shown_gives_a_message(user, monkeypatch):
    page = user.open("Real rolls")
    with monkeypatch.context() as patch:
        patch.setattr(Findings, "present", fail)
        user.paste(page.reader.box, "4 4 7")
        user.wait(lambda: "no luck" in page.reader.preview.text())
    user.paste(page.reader.box, "4 4 7 8")
    user.wait(page.findings.isVisible)
    monkeypatch.setattr(ReplaysView, "present", fail)
    user.click(page.findings.replay_button)
    user.click(page.replay.form.run_button)
    user.wait(page.replay.form.terms.error.isVisible)
    assert "no luck" in page.replay.form.terms.error.text()


def test_a_replay_says_that_loaded_dice_play_no_part(user):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "4 4 7")
    user.wait(page.findings.isVisible)
    user.click(page.findings.replay_button)
    user.click(page.replay.form.run_button)
    user.wait(page.replay.replays.isVisible)
    note = page.replay.current.findChild(LogNote)
    assert not note.isVisible()
    use_dice(user, LOADED)
    assert note.isVisible()
    user.click(page.replay.replays.watch_button)
    assert page.replay.watch.findChild(LogNote).isVisible()
