"""Logs of real rolls.

The `reader` makes a `log`. `check` counts it and tests its `fairness`, for a `report`. `replay` plays systems
on it and `ranking` places their nights, for a `replay_report`. `as_dice` turns it into loaded dice.
"""
