"""Lessons on why a game's figures are what they are.

`derivation` works the figures out, a `lesson` reveals a grid of working step by step, and `topics` has the
three lessons. `report` lists all their figures, and `worksheet` sets them on a page.
"""
