"""Parts that know nothing of the game.

`layout`, `controls`, `field`, `dialogs` and `views` build screens, and `commands` ties them to the menus.
`sheet` shows a table. `chart` shows a `plot`, `chart_export` saves it, and `report` prints several with
their figures. `runbar` follows long work.
"""
