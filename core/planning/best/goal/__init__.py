"""The best play for a goal, with no limit on time.

The `solver` finds a `plan`. `near_goal` refines it when the goal is close, with `chain` for its figures.
`system` plays it as a betting system, and `text` is how it is shown and stored.
"""
