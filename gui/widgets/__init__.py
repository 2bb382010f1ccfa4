"""The parts of the window that know nothing of the game.

`layout`, `controls`, `field`, `dialogs` and `views` build screens, and `commands` ties them to the menus.
`sheet` shows a grid of figures. `chart` shows a `plot`, and `chart_export` saves it. `report` prints a
result, which `report.pages` sets on the local `paper`. `files` opens and saves files. A `job_view`
leads from a form, through the `runbar` of long work, to its answer. `tabbing` and `announce` serve the
keyboard and screen readers, and `painting` helps widgets that draw themselves.
"""
