"""What to do with a bankroll.

`aim` states the problem, and `best` solves it for a goal or an evening. A `pocket_rule` is a few lines that
come close to that play, and `familiar` gives well-known systems the same goal. `figures` sets their chances
side by side. `trip` plays any system over several visits.
"""
