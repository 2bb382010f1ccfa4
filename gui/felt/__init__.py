"""Draws the parts of the game that several modes show.

`felt` is the betting layout. `places` says where each bet lies on it, and `spot` draws one bet with its
`chips` in `stacks`. `dice` and `point` show a roll, and `net_chart` draws a session's gains and losses.
`throw` animates two solid dice (`cube`) along their paths (`flight`). `payout` plans how the chips then
slide, and a `still` covers widgets while they change.

Three dialogs change the game: `casino_dialog` with its `rules_form`, `loaded_dice`, and `game_dialog` with
its `roll_grid`. `exact_words` writes an exact chance. `casino_button` names the casino, `game_band` says that
the game is not the usual one, and `dice_note` that a result is for other dice or another casino.
"""
