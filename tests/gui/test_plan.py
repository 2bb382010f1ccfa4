def planned(user, **fields):
    user.open()
    user.press("Ctrl+6")
    page = user.window.page("Plan")
    for name, text in ({"bankroll": "100", "minimum": "10", "goal": "200"} | fields).items():
        user.type(page.fields[name], text)
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)
    return page


def test_the_answer_the_next_bet_and_the_card(user, tmp_path):
    page = planned(user)
    answer = page.answer
    assert (answer.headline.text(), answer.chance.value.text()) == (
        "At best, the chance of turning $100 into $200 is 49.69%.",
        "49.6935%",
    )
    assert [answer.felt.spots[name].shown.stake for name in ("dont pass", "dont pass odds")] == [1600, 8400]
    user.type(answer.in_hand, "200")
    assert "leave" in answer.move_words.text()
    user.wait(
        lambda: (
            ("Pass line", "42.98%")
            in [
                (answer.familiar.text(n, 0), answer.familiar.text(n, 1))
                for n in range(answer.familiar.model().rowCount())
            ]
        )
    )
    user.click(page.uses["Pocket card"])
    user.wait(lambda: user.dialog)
    card = user.dialog
    assert "In $5 chips" in card.words.text()
    assert user.choose_file(card.save_button, tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
    card.accept()


def test_a_cap_says_what_it_costs_and_a_bad_goal_says_why(user):
    assert "With no cap, the chance would be 49.69%" in planned(user, most="10").answer.proven.text()
    assert "must be above the bankroll" in planned(user, goal="100").error.text()


def test_a_plan_is_watched_compared_and_practised(user):
    page = planned(user)
    user.click(page.uses["Watch"])
    user.wait(page.watch.isVisible)
    assert page.watch.felt.spots["dont pass"].shown.stake == 1600
    user.click(page.watch.back_button)
    user.click(page.uses["Compare"])
    strategies = user.window.page("Strategies")
    user.click(strategies.form.run_button)
    user.wait(lambda: strategies.results.isVisible() and not strategies.results.solving)
    assert strategies.results.cards[0].figures[0][1].text() == "49.6935%"
    user.press("Ctrl+6")
    user.click(page.uses["Practise"])
    assert user.window.page("Table").practice.advice.text() == "It wants $16 on don't pass."
    user.click(user.open("Strategies").past_button)
    assert "Best play to $200" in user.dialog.findings.text()
    user.answer("Close")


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
    form = user.window.page("Strategies").form
    assert (form.picker.entry.words, form.terms.fields["bankroll"].text()) == (
        "Martingale: size 1, bankroll 100",
        "100",
    )
