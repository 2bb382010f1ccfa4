"""Strategies: compare betting systems, watch them play, and write your own.

`page` leads from the form to the `results`, which have a `system_card` with a `histogram` for each system,
and `drawings` over time. `session_viewer` watches one session, and `past` lists earlier comparisons.
`search` looks among systems for the one that suits an aim.
"""
