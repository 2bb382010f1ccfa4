"""A player's game at the table, as the window plays it.

`game` joins a seat to its `history`, its `chips` and undo, and `net_path` thins its money for a chart.
`stickman`, `roll_words`, `next_roll` and `spot_notes` say what is happening.
"""
