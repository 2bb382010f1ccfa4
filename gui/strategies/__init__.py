"""Strategies: compare betting systems, watch them play, and write your own.

`page` leads from the form to the `results`. They open on the `ranking`, where each `ranking_row` has an
`endings_bar` and opens a `system_panel` with its `histogram`. `drawings` has the other charts, and `card_job`
makes a pocket card. `session_viewer` watches one session, and `past` lists earlier comparisons.
`search` looks among systems for the one that suits an aim.
"""
