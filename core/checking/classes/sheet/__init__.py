"""Reads a class sheet: for each student a name, the wins or their percentage, and the games.

`read` is the way in. `files` opens a file or a text as a `source`, which `cells` has cut up. `layout` finds
its row of `headings`. The `columns` come from the teacher or from `proof`, and failing both there is a
`question`, whose answers `guesses` puts in order. `counts` and `scores` turn a row's figures into a count,
`people` tells whose it is, and `hand_ins` keeps each student's latest, by its `times`. The result's types
are in `students`.
"""
