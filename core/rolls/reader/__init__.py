"""Reads a log of rolls when the reading is proved, and asks otherwise. See docs/logs.md.

`read` is the way in. A file becomes a `document` of plain lines, by way of `json_text` and `json_logs`.
`applying` is the one strict function that reads a document by a `recipe`: as one of the `lists`, as
`records`, as one of the `tallies`, or by `patterns`. Records are the `fields` of one of the `grids` or of
`printouts`, and `proof` says which of them holds the roll. `values` knows how a roll is written, `names` what
a heading means, and `prose` what the numbers in a sentence are. `taking` fills the log.

What is not proved becomes one of the `questions`, with `proposals` that have been tried. `shown` displays a
file, and turns clicks on it into recipes.
"""
