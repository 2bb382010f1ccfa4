"""The referee plays the rules alongside a program's printout, in any language.

`ruling.referee(text, game, settled)` gives a `decision.Decision`, and `report.report_of` tells it.

- Reading: `source` gives a file's text. `shapes` sorts its lines by shape, once `drawings` has read any
  drawn dice.
- The key: `key` says what a shape can mean, and `flags` settles some of that. `search` finds the rest: it
  tries the `candidates` for each shape's roll, and lets `verdicts` find the lines that end a game.
- The checks: `play` follows the games, `faults` finds a broken rule, and `telling` words it. `numbers`
  accounts for every other number, with `echoes`, `scores` and `money`; `closing` holds a summary against the
  true `figures`. `dice` tests the rolls, and `words` may raise a doubt.
- `games` makes test games that reach every rule.
"""
