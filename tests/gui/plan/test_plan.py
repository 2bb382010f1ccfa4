import json

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QScrollArea

import core
from core.game.dice import Dice
from core.planning.familiar import FAMILIAR
from core.text.formatting import chance_words, money
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, csv_values, pdf_says


def nights_shown(view):
    cards = view.nights.good, view.nights.bad
    return [(card.stat.name.text(), card.stat.value.text(), card.going_home.text()) for card in cards]


def overflow_of(view):
    scroller = next(each for each in view.window().findChildren(QScrollArea) if each.widget() is view)
    return scroller.horizontalScrollBar().maximum(), scroller.verticalScrollBar().maximum()


def with_loaded_dice(user, page, rolls=7):
    page._workspace.use_dice(Dice.sevens(rolls))
    user.click(page.dice_note.again_button)
    user.wait(lambda: not page.plan.aim.dice.fair and page.answer.isVisible())


def stake_listed(rows, dollars):
    """A row holds from its own money until the next row's."""
    return 100 * int([row for row in rows if float(row["money"]) <= dollars][-1]["stake"])


def pages_of(path):
    return len(PdfReader(path).pages)


def planned(user, **fields):
    user.open()
    user.press("Ctrl+6")
    page = user.page("Plan")
    user.change_casino(bankroll=fields.pop("bankroll", "100"), minimum=fields.pop("minimum", "10"))
    for name, text in ({"goal": "200", "hours": ""} | fields).items():
        user.type(page.fields[name], text)
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)
    return page


@pytest.mark.slow
def test_the_answer_leads_with_the_rule_and_its_own_chance(user):
    page = planned(user)
    answer, rule = page.answer, page.plan.rule
    chance = chance_words(rule.chance)
    assert answer.headline.text() == f"With this rule, the chance of turning $100 into $200 is {chance}."
    assert [line.text() for line in answer.lines] == [f"{n}. {line}" for n, line in enumerate(rule.lines, 1)]
    assert answer.felt.spots[rule.play.first.bet].shown.stake == rule.play.first.stake
    assert answer.best.text() == "The best line play: 49.7%"
    good, bad = nights_shown(answer)
    assert (good[:2], bad[:2]) == (("You succeed", chance), ("You fall short", chance_words(1 - rule.chance)))
    assert "You go home with $20" in good[2] and "You go home with $" in bad[2]
    user.wait(lambda: abs(answer.nights.good.width() - answer.nights.bad.width()) <= 1)
    assert answer.nights.good.height() == answer.nights.bad.height()


@pytest.mark.slow
def test_the_pocket_card_is_the_rule(user):
    page = planned(user)
    user.click(page.uses["Pocket card"])
    user.wait(lambda: user.dialog)
    assert user.dialog.windowTitle() == "Pocket card"
    user.answer("Close")


@pytest.mark.slow
def test_other_goals_and_systems_are_a_click_away(user):
    page = planned(user, bankroll="300", minimum="15", goal="400")
    view = page.alternatives
    user.click(page.alternatives_button)
    user.wait(lambda: view.chart.chances and len(view.advice.familiar) == len(FAMILIAR))
    assert "$400 or more: 74.8%" in [reading.words for reading in view.chart.plot.readings]
    listed = {view.familiar.text(n, 0): view.familiar.text(n, 1) for n in range(2 + len(FAMILIAR))}
    assert (listed["Best line play"], listed["This rule"]) == ("74.8%", chance_words(page.plan.rule.chance))
    assert overflow_of(view) == (0, 0)
    assert view.familiar.horizontalHeader().length() <= view.familiar.viewport().width()
    user.press("Esc")
    assert page.answer.isVisible()


@pytest.mark.slow
def test_the_exports_hold_the_rule_every_best_move_and_the_familiar_systems(user, tmp_path):
    page = planned(user)
    user.wait(lambda: len(page.alternatives.advice.familiar) == len(FAMILIAR))
    plan, rule = core.plan(100, 200, minimum=10), page.plan.rule
    (pass_line,) = core.exact("pass", bankroll=100, goal=200, minimum=10, workers=1).strategies

    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "plan.pdf")
    assert pdf_says(
        pdf, page.answer.headline.text(), *rule.lines, "The best play: exact chance, fair dice 49.7%"
    )
    assert pdf_says(pdf, f"The rule: you fall short {chance_words(1 - rule.chance)}", "Pass line 43.0%")
    assert pages_of(pdf) == 1

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "plan.json").read_text("utf-8"))
    assert {key: document[key] for key in plan.as_json()} == json.loads(json.dumps(plan.as_json()))
    assert (document["rule"]["chance"], document["rule"]["lines"]) == (rule.chance, list(rule.lines))
    assert {"system": "Pass line", "chance": pytest.approx(pass_line.p_goal)} in document["systems"]

    table = user.choose_file(Command.EXPORT_CSV, tmp_path / "plan.csv")
    values, rows = csv_values(table), csv_records(table)
    assert float(values["chance"]) == pytest.approx(plan.chance)
    assert float(values["expected_loss"]) == pytest.approx(plan.expected_loss)
    assert float(values["rule_success_chance"]) == rule.chance
    moves = [row for row in rows if row["section"] == "plan"]
    for dollars in range(10, 200):
        assert stake_listed(moves, dollars) == plan.best.moves.move_at(100 * dollars).stake
    (system,) = (row for row in rows if row["system"] == "Pass line")
    assert float(system["chance"]) == pytest.approx(pass_line.p_goal)


@pytest.mark.slow
def test_a_cap_says_what_it_costs_and_a_bad_goal_says_why(user):
    assert "With no cap, the chance would be 49.7%" in planned(user, most="10").answer.beside_best.text()
    assert "must be above the bankroll" in planned(user, goal="100").error.text()


@pytest.mark.slow
def test_the_rule_is_watched_compared_and_practised(user):
    page = planned(user)
    rule = page.plan.rule
    first = rule.play.first
    user.click(page.uses["Watch"])
    user.wait(page.watch.isVisible)
    assert page.watch.felt.spots[first.bet].shown.stake == first.stake
    user.click(page.watch.back_button)
    user.click(page.uses["Compare"])
    strategies = user.page("Strategies")
    user.click(strategies.form.run_button)
    user.wait(lambda: strategies.results.isVisible() and not strategies.results.solving)
    assert strategies.results.ranking.rows[0].cells["p_goal"].value.text() == chance_words(rule.chance)
    user.press("Ctrl+6")
    user.click(page.uses["Practise"])
    assert user.page("Table").practice.advice.text().startswith(f"It wants {money(first.stake)} on")
    user.click(user.open("Strategies").past_button)
    assert page.watch.playback.system.name in user.dialog.findings.text()
    user.answer("Close")


@pytest.mark.slow
def test_a_plan_says_which_dice_made_it(user):
    page = planned(user)
    assert not page.dice_note.isVisible()
    page._workspace.use_dice(Dice.sevens(7))
    assert page.dice_note.isVisible() and "for fair dice" in page.dice_note.words.text()
    user.click(page.dice_note.again_button)
    user.wait(lambda: not page.run_bar.running)
    assert page.answer.headline.text().startswith("With loaded dice") and not page.dice_note.isVisible()
    assert page.answer.best.text().endswith("62.8%")


@pytest.mark.parametrize("hours", ["", "0.5"])
@pytest.mark.slow
def test_the_answer_fits_the_smallest_window_with_fair_or_loaded_dice(user, hours):
    page = planned(user, bankroll="300", goal="400", most="40", hours=hours)
    user.window.resize(user.window.minimumSize())
    user.wait(lambda: overflow_of(page.form) == (0, 0))
    with_loaded_dice(user, page)
    user.qtbot.wait(50)
    assert overflow_of(page.form) == (0, 0)
    user.click(page.what_now_button)
    user.wait(page.what_now.nights.isVisible)
    user.qtbot.wait(50)
    assert overflow_of(page.what_now) == (0, 0)


def test_a_failed_job_gives_one_message_and_the_form_again(user, monkeypatch):
    def failing(*_):
        yield 0.5
        raise RuntimeError("no luck")

    monkeypatch.setattr("gui.plan.page.elsewhere", failing)
    page = planned(user)
    assert page.form.isVisible() and "no luck" in page.error.text() and not user.dialog
