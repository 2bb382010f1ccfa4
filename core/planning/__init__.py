"""What to do with a bankroll.

`aim` states the problem, and `line_play` works out what any way to bet on the line comes to. With that,
`best` finds the best play and `pocket_rule` a few lines that come close to it. `familiar` gives well-known
systems the same goal, and `advice` sets them all side by side. `playing` makes a system of any such play, and
`trip` plays any system over several visits.
"""
