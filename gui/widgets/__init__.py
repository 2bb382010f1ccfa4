"""The parts of the window that know nothing of the game.

`layout`, `controls`, `field`, `dialogs` and `views` build screens, and `commands` ties them to the menus.
A `job_view` leads from a form, through the `runbar` of long work, to its answer.

`report` shows, exports and prints a result, on the local `paper`. `sheet` shows a grid of figures. `chart`
shows a `plot` with its `bar_names`, `projector` fills the window with it, and `chart_export` saves it.

`files` opens and saves files, and `drops` takes what is dragged in. `tabbing` and `announce` serve the
keyboard and screen readers, and `painting` helps widgets that draw themselves.
"""
