"""Strategies: compare betting systems, watch them play, and write your own.

`page` leads from the form to the `results`, which have a `system_card` for each system and `drawings` for
their charts. `session_viewer` watches one session, and `past` lists earlier comparisons.
"""
