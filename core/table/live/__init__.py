"""A player's game at the table, as the window plays it.

`game` joins a seat to its `history`, its `chips` and undo, and `net_path` thins its money for a chart.
Its `account` follows the time and each bet, and `visit` sums that up when the player colours up.
`stickman`, `roll_words`, `next_roll` and `spot_notes` say what is happening.
"""
