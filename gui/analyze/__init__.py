"""Analyze: many games, and what they come to.

`page` has the count and the `results`, with their `drawings`. A click away are three questions that a class
asks next: `why`, `many_runs` (with its `many_drawings`) and `claim`.
"""
