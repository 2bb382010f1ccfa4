"""Writing a system's text.

`editor_support` serves the editor. `recipes` and `ladders` write a system from its parts, for the builder and
the search, and `felt_bets` finds those parts on a felt. `units` gives a system's unit in dollars, and
`upgrade` rewords a text from an older release.
"""
