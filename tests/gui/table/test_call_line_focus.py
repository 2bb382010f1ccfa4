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


def test_the_t_key_gives_the_keyboard_back_after_one_call(user):
    page = user.open("Table")
    user.press("T")
    say(user, page, "10 pass")
    assert not page.calls.line.hasFocus()
