"""What several modes draw of the game.

`felt` lays out `places`, each a `spot` with its `chips`. `dice` and `point` show a roll, and `net_chart` a
night. `throw` sends two of `cube` along a `flight`. `dice_note` says when a result is for other dice.
`house_rules` and `loaded_dice` are the dialogs that change the game.
"""
