"""Draws the parts of the game that several modes show.

`felt` is the betting layout. `places` says where each bet lies on it, and `spot` draws one bet with its
`chips`. `dice` and `point` show a roll, and `net_chart` draws a session's gains and losses. `throw`
animates two solid dice (`cube`) along their paths (`flight`). `dice_note` warns that a result is for other
dice. `house_rules` and `loaded_dice` are the dialogs that change the game.
"""
