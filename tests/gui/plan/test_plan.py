import json

import pytest
from pypdf import PdfReader

import core
from core.game.dice import Dice
from core.planning.familiar import FAMILIAR
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, csv_values, pdf_says


def shown(view, key):
    return view.figures.cards[key].stat.value.text()


def pages_of(path):
    return len(PdfReader(path).pages)


def planned(user, **fields):
    user.open()
    user.press("Ctrl+6")
    page = user.page("Plan")
    for name, text in ({"bankroll": "100", "minimum": "10", "goal": "200", "hours": ""} | fields).items():
        user.type(page.fields[name], text)
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)
    return page


@pytest.mark.slow
def test_the_answer_the_next_bet_and_the_card(user, tmp_path):
    page = planned(user)
    answer = page.answer
    assert (answer.headline.text(), shown(answer, "chance")) == (
        "With the best line play, the chance of turning $100 into $200 is 49.7%.",
        "49.7%",
    )
    assert [answer.next_bet.felt.spots[name].shown.stake for name in ("dont pass", "dont pass odds")] == [
        1600,
        8400,
    ]
    user.type(answer.next_bet.in_hand, "200")
    assert "leave" in answer.next_bet.words.text()
    user.wait(
        lambda: (
            ("Pass line", 43.0)
            in [
                (answer.familiar.text(n, 0), round(float(answer.familiar.text(n, 1).rstrip("%")), 1))
                for n in range(answer.familiar.model().rowCount())
            ]
        )
    )
    user.click(page.uses["Pocket card"])
    user.wait(lambda: user.dialog)
    card = user.dialog
    assert 1 <= len(card.lines) <= 3 and shown(card, "best_chance") == "49.7%"
    user.wait(lambda: card.familiar.model().rowCount() == 2 + len(FAMILIAR))
    pdf = user.choose_file(card.save_button, tmp_path / "card.pdf")
    assert pdf_says(pdf, "1. Bet $10 on don't pass", "This rule 49.3% exact", "The best play 49.7% exact")
    assert pdf_says(pdf, "The rule ends bust 50.7%", "Pass line 43.0%") and pages_of(pdf) == 1
    user.open_tab(card.tabs, "The full table")
    pdf = user.choose_file(card.save_button, tmp_path / "table.pdf")
    assert pdf_says(pdf, "$100 Don't pass $16 $84 $84 $84 $84 $84 $84 49.7%")
    card.accept()


@pytest.mark.slow
def test_the_exports_hold_the_plan_and_the_familiar_systems(user, tmp_path):
    answer = planned(user).answer
    user.wait(lambda: len(answer.familiar_chances) == len(FAMILIAR))
    plan = core.plan(100, 200, minimum=10)
    (pass_line,) = core.exact("pass", bankroll=100, goal=200, minimum=10, workers=1).strategies

    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "plan.pdf")
    assert pdf_says(pdf, "into $200 is 49.7%", "Exact chance, fair dice 49.7% exact", "Expected loss $0.61")
    assert pdf_says(pdf, "Best line play 49.7%", "Pass line 43.0%") and pages_of(pdf) == 1

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "plan.json").read_text("utf-8"))
    assert (document["chance"], document["goal"]) == (pytest.approx(plan.chance), 200)
    assert {"system": "Pass line", "chance": pytest.approx(pass_line.p_goal)} in document["systems"]

    table = user.choose_file(Command.EXPORT_CSV, tmp_path / "plan.csv")
    assert float(csv_values(table)["chance"]) == pytest.approx(plan.chance)
    assert float(csv_values(table)["expected_loss"]) == pytest.approx(plan.expected_loss)
    rows = csv_records(table)
    (first,) = (row for row in rows if row["money"] == "100")
    assert (first["bet"], first["stake"], first["odds_4"]) == ("Don't pass", "16", "84")
    (system,) = (row for row in rows if row["system"] == "Pass line")
    assert float(system["chance"]) == pytest.approx(pass_line.p_goal)


@pytest.mark.slow
def test_a_cap_says_what_it_costs_and_a_bad_goal_says_why(user):
    assert "With no cap, the chance would be 49.7%" in planned(user, most="10").answer.proven.text()
    assert "must be above the bankroll" in planned(user, goal="100").error.text()


@pytest.mark.slow
def test_a_plan_is_watched_compared_and_practised(user):
    page = planned(user)
    user.click(page.uses["Watch"])
    user.wait(page.watch.isVisible)
    assert page.watch.felt.spots["dont pass"].shown.stake == 1600
    user.click(page.watch.back_button)
    user.click(page.uses["Compare"])
    strategies = user.page("Strategies")
    user.click(strategies.form.run_button)
    user.wait(lambda: strategies.results.isVisible() and not strategies.results.solving)
    assert strategies.results.cards[0].figures.cards["p_goal"].stat.value.text() == "49.7%"
    user.press("Ctrl+6")
    user.click(page.uses["Practise"])
    assert user.page("Table").practice.advice.text() == "It wants $16 on don't pass."
    user.click(user.open("Strategies").past_button)
    assert "Best play to $200" in user.dialog.findings.text()
    user.answer("Close")


@pytest.mark.slow
def test_a_plan_says_which_dice_made_it(user):
    page = planned(user)
    assert "fair dice" in page.answer.figures.cards["chance"].stat.name.text()
    assert not page.dice_note.isVisible()
    page._workspace.use_dice(Dice.sevens(7))
    assert page.dice_note.isVisible() and "for fair dice" in page.dice_note.words.text()
    user.click(page.dice_note.again_button)
    user.wait(lambda: not page.run_bar.running)
    assert page.answer.headline.text().startswith("With loaded dice") and not page.dice_note.isVisible()
    assert shown(page.answer, "chance") == "62.8%"


@pytest.mark.slow
def test_the_pocket_card_hears_the_key_for_printing(user, monkeypatch):
    page, asked = planned(user), []
    user.click(page.uses["Pocket card"])
    user.wait(lambda: user.dialog)
    card = user.dialog
    monkeypatch.setattr("gui.plan.pocket_card.action_for", lambda _, command: asked.append(command.name))
    card.activateWindow()
    user.wait(card.isActiveWindow)
    user.press("Ctrl+P")
    assert asked == ["PRINT"]
    card.accept()


def test_a_failed_job_gives_one_message_and_the_form_again(user, monkeypatch):
    def failing(*_):
        yield 0.5
        raise RuntimeError("no luck")

    monkeypatch.setattr("gui.plan.page.elsewhere", failing)
    page = planned(user)
    assert page.form.isVisible() and "no luck" in page.error.text() and not user.dialog


def searched(user, search):
    user.fill(search.terms, rolls="8", seed="1")
    user.click(search.run_button)
    user.wait(search.results.isVisible)
    return search.results


@pytest.mark.slow
def test_a_search_and_a_sweep(user):
    page = user.open("Plan")
    user.click(page.search_button)
    search = page.search
    results = searched(user, search)
    assert (len(results.chart.plot.readings), "It costs" in results.verdict.text()) == (720, True)
    user.click(results.back_button)
    search.among.setCurrentText("The numbers of Martingale")
    assert len(searched(user, search).sweep.plot.readings) == 5
    user.click(results.back_button)
    search.names[1].setCurrentText("bankroll")
    user.type(search.ranges[1], "100..200:100")
    searched(user, search).sweep.setFocus()
    user.press("Home", "Return")
    form = user.page("Strategies").form
    assert (form.picker.entry.words, form.terms.fields["bankroll"].text()) == (
        "Martingale: size 1, bankroll 100",
        "100",
    )


@pytest.mark.slow
def test_the_chances_of_the_same_goal_fit_with_loaded_dice(user):
    page = planned(user, bankroll="300", minimum="15", goal="600")
    page._workspace.use_dice(Dice.sevens(6.5))
    user.click(page.dice_note.again_button)
    answer = page.answer
    user.wait(lambda: answer.headline.text().startswith("With loaded dice"))
    answer.window().resize(answer.window().minimumSize())
    user.wait(lambda: len(answer.familiar_chances) == len(FAMILIAR))
    assert answer.familiar.horizontalHeader().length() <= answer.familiar.viewport().width()
