from core.game.dice import Dice


def planned(user, **fields):
    user.open()
    user.press("Ctrl+6")
    page = user.page("Plan")
    for name, text in ({"bankroll": "100", "minimum": "10", "goal": "200", "hours": ""} | fields).items():
        user.type(page.fields[name], text)
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)
    return page


def test_the_answer_the_next_bet_and_the_card(user, tmp_path):
    page = planned(user)
    answer = page.answer
    assert (answer.headline.text(), answer.chance.value.text()) == (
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
    assert 1 <= len(card.lines) <= 3 and card.best_chance.value.text() == "49.7%"
    assert user.choose_file(card.save_button, tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
    card.accept()


def test_a_cap_says_what_it_costs_and_a_bad_goal_says_why(user):
    assert "With no cap, the chance would be 49.7%" in planned(user, most="10").answer.proven.text()
    assert "must be above the bankroll" in planned(user, goal="100").error.text()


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


def test_a_plan_says_which_dice_made_it(user):
    page = planned(user)
    assert "fair dice" in page.answer.chance.name.text() and not page.dice_note.isVisible()
    page._workspace.use_dice(Dice.sevens(7))
    assert page.dice_note.isVisible() and "for fair dice" in page.dice_note.words.text()
    user.click(page.dice_note.again_button)
    user.wait(lambda: not page.run_bar.running)
    assert page.answer.headline.text().startswith("With loaded dice") and not page.dice_note.isVisible()
    assert page.answer.chance.value.text() == "62.8%"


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
