from core.game.game_rules import GameRules
from gui.widgets.commands import Command


def open_ruin(user):
    page = user.open("Analyze")
    user.menu(Command.MANY_RUNS)
    user.wait(page.many.summary.isVisible)
    user.click(page.many.ruin_button)
    user.wait(page.many.ruin.heading.isVisible)
    return page.many.ruin


def test_the_ruin_shows_the_exact_chance_and_follows_the_game(user):
    view = open_ruin(user)
    assert view.chance.exact.value.text() == "42.98%"
    assert len(view.chart.plot.readings) == 30
    view._workspace.use_game(GameRules(2, (3,), (2, 4), 3))
    user.click(view.dice_note.again_button)
    user.wait(view.heading.isVisible)
    assert (view.chance.exact.value.text(), view.length.exact.value.text()) == ("50.00%", "100.0 games")
    assert not view.dice_note.isVisible()


def test_a_goal_under_the_start_is_refused(user):
    view = open_ruin(user)
    user.type(view.goal, "5")
    user.click(view.run_button)
    assert "more than the $10" in view.error.text()


def test_the_gamblers_are_there_after_a_restart(user):
    before = open_ruin(user).result
    assert open_ruin(user).result == before


def test_stop_keeps_the_gamblers_who_have_finished(user):
    view = open_ruin(user)
    for field, text in ((view.start, "100"), (view.goal, "200"), (view.gamblers, "100k")):
        user.type(field, text)
    user.click(view.run_button)
    user.wait(lambda: view.run_bar.bar.value() > 0)
    user.click(view.run_bar.stop_button)
    user.wait(view.heading.isVisible)
    assert "stopped short of 100,000" in view.heading.text()
    assert view.chance.exact.value.text() == "5.58%"
