def say(user, page, call):
    user.qtbot.keyClicks(page.calls.line, call)
    user.press("Return")


def test_a_player_who_clicks_the_line_can_go_on_talking_and_roll(user):
    page = user.open("Table", rolls="2-2")
    user.click(page.calls.line)
    say(user, page, "10 pass")
    assert page.calls.line.hasFocus()
    say(user, page, "nonsense")
    say(user, page, "5 field")
    assert page.game.seat.view.stakes == {"pass": 1000, "field": 500}
    user.press("Space")
    assert page.game.seat.point == 4


def test_the_keyboard_stays_in_the_line_until_esc(user):
    page = user.open("Table", "4 5 6")
    user.press("T")
    say(user, page, "10 pass")
    user.press("C", "A", "R")
    assert page.calls.line.text().lower() == "car" and page.game.seat.view.stakes == {"pass": 1000}
    user.press("Esc")
    assert not page.calls.line.hasFocus() and not page.calls.line.text() and not page.game.history


def test_roll_or_an_empty_enter_rolls(user):
    page = user.open("Table", "4 5 6")
    user.press("T", "Return")
    say(user, page, "Roll")
    assert len(page.game.history) == 2 and page.calls.line.hasFocus() and not page.calls.line.text()


def test_undo_in_an_empty_line_takes_back_the_call(user):
    page = user.open("Table")
    user.press("T")
    say(user, page, "10 pass")
    user.press("Ctrl+Z")
    assert not page.game.seat.view.stakes and not page.calls.line.text()


def test_one_menu_calls_all_bets_or_one_on_and_off(user):
    page = user.open("Table", "4")
    user.press("T", "Return")
    say(user, page, "12 each on the 6 and 8")
    menu = page.call_buttons.menu
    for words, resting in (("All bets off", {"place 6", "place 8"}), ("Place 6 on ($12)", {"place 8"})):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == words).trigger()
        assert page.game.seat.view.resting == resting
