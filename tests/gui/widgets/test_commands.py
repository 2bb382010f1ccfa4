from gui.widgets.commands import Command, CommandMenu


def listed(user):
    """The commands that the menus show just now."""
    shown = set()
    for menu in user.window.menus.findChildren(CommandMenu):
        menu.popup(user.window.pos())
        shown |= {command for command, action in menu.entries.items() if action.isVisible()}
        menu.close()
    return shown


def test_the_menus_list_what_the_present_mode_can_do(user):
    analyze = {Command.RUN, Command.WHY, Command.MANY_RUNS, Command.CHECK}
    table = {Command.ROLL, Command.MAX_ODDS, Command.TELL}
    user.open("Analyze")
    assert listed(user) & (analyze | table) == analyze
    user.press("Ctrl+3")
    assert listed(user) & (analyze | table) == table


def test_esc_leads_back_from_each_of_analyzes_views(user):
    page = user.open("Analyze")
    for command in (Command.WHY, Command.CHECK):
        user.menu(command)
        assert not page.games.isVisible()
        user.press("Esc")
        assert page.games.isVisible()
