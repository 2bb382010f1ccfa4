"""The referee plays the rules alongside a program's printout.

`reading` finds the rolls and verdicts, with `lines` and `words`. `ruling` follows them, and `dice` tests the
rolls. `report` tells the ruling, and `games` makes test games that reach every rule.
"""
