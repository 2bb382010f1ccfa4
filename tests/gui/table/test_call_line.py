"""The line under the felt says what the dealer would do with a call, and then what he did."""


def test_a_call_is_explained_before_and_after_enter(user):
    page = user.open("Table", "4")
    user.type(page.calls.line, "no ten for forty")
    assert page.warning.text().startswith("The dealer would bet $40 on lay 10.")
    user.press("Return")
    assert page.warning.text().startswith("The dealer bet $40 on lay 10.")
    user.click(page.controls.undo_button)
    assert "The dealer" not in page.warning.text()


def test_one_word_answers_the_dealers_question(user):
    page = user.open("Table", "4")
    user.type(page.calls.line, "24 on the 6 and 8")
    user.press("Return")
    assert page.warning.text() == "Is that $24 on each, or $24 in all? Say 'each' or 'total'."
    user.type(page.calls.line, "each")
    user.press("Return")
    assert page.game.seat.view.stakes == {"place 6": 2400, "place 8": 2400}


def test_repeat_says_that_it_left_out_the_line(user):
    page = user.open("Table", "6 7 4")
    user.type(page.calls.line, "25 pass, 12 on the 8")
    user.press("Return")
    for _ in range(3):
        user.click(page.controls.roll_button)
    user.type(page.calls.line, "a call that is never finished")
    user.click(page.controls.repeat_button)
    assert page.game.seat.view.stakes == {"place 8": 1200}
    assert "Left out pass $25: a line bet belongs to the come-out." in page.warning.text()
