import pytest

import core
from core.text.formatting import chance_words, money
from tests.gui.plan.test_evening import an_evening
from tests.gui.plan.test_plan import nights_shown, overflow_of, planned


def asked(user, page, **fields):
    if not page.what_now.isVisible():
        user.click(page.what_now_button)
    view = page.what_now
    for name, text in fields.items():
        user.type(getattr(view, name), text)
    user.wait(lambda: not view.sentence.text().startswith("Working"))
    return view


@pytest.mark.slow
def test_a_goal_is_taken_up_with_any_money(user):
    page = planned(user)
    view = asked(user, page, in_hand="$140")
    move = page.plan.best.moves.move_at(14_000)
    assert view.sentence.text().startswith(f"With $140, bet {money(move.stake)} on")
    assert move.odds_words in view.detail.text() and not view.hours.isVisible()
    assert nights_shown(view)[0][1] == chance_words(core.plan(140, 200, minimum=10).chance)
    view.point.setCurrentIndex(view.point.findData(6))
    assert view.felt.spots[f"{move.bet} odds"].shown.stake == move.odds[6]

    assert asked(user, page, in_hand="200").sentence.text() == "You have reached your goal: leave."
    assert not view.watch_button.isEnabled() and not view.nights.isVisible()
    assert asked(user, page, in_hand="9.50").sentence.text() == "$9.50 is too little to bet."
    assert "money in hand" in asked(user, page, in_hand="lots").error.text()
    assert not view.sentence.text() and not view.practise_button.isEnabled()


@pytest.mark.slow
def test_an_evening_is_watched_and_practised_from_the_money_and_time_left(user):
    page = an_evening(user)
    view = asked(user, page, in_hand="80", minutes="6")
    move = page.plan.best.moves.move_at(8_000, rolls_played=40)
    assert view.sentence.text().startswith(f"With $80, bet {money(move.stake)} on")
    afresh = core.plan(80, 150, rolls=10, minimum=10)
    assert view.play.chance == pytest.approx(afresh.chance, abs=0.005)
    assert nights_shown(view)[0][1] == chance_words(view.play.chance)
    assert overflow_of(view) == (0, 0)

    user.click(view.watch_button)
    user.wait(page.watch.isVisible)
    assert (page.watch.playback.setup.bankroll, page.watch.playback.setup.rolls) == (8_000, 10)
    assert page.watch.felt.spots[move.bet].shown.stake == move.stake
    user.click(page.watch.back_button)
    user.click(view.practise_button)
    practice = user.page("Table").practice
    assert practice.time_left.text() == "10 of 10 rolls left."
    assert practice.advice.text().startswith(f"It wants {money(move.stake)} on")


@pytest.mark.slow
def test_the_end_of_an_evening_is_said_plainly(user):
    page = an_evening(user)
    view = asked(user, page, in_hand="160", minutes="0")
    assert view.sentence.text() == "The time is up, and you have reached your goal."
    assert "$30 short of your goal" in asked(user, page, in_hand="120").detail.text()
    assert "bets on until the time is up" in asked(user, page, in_hand="160", minutes="5").detail.text()
    assert asked(user, page, in_hand="5").sentence.text() == "$5 is too little to bet."
    assert "This plan is for 30 minutes" in asked(user, page, hours="1").error.text()


@pytest.mark.slow
def test_what_was_typed_is_kept_until_there_is_a_new_plan(user):
    page = planned(user)
    asked(user, page, in_hand="140")
    user.press("Esc")
    assert asked(user, page).in_hand.text() == "140"
    user.press("Esc")
    assert asked(user, planned(user, bankroll="50")).sentence.text().startswith("With $50, bet")
