"""One game of craps.

`dice` says what a throw can be, and `rules` what it means. `narration` and `glossary` put that in words.
"""
