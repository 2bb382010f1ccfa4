"""This package is the language of betting systems: it checks a `.craps` text, and plays it.

Reading: `lexer` cuts a text into words, `parse` makes a tree of them, and `blocks` nests a rule's lines.
`ambiguity` finds amounts that could be meant two ways, and `errors` holds the limits.

Checking: `program` walks the tree once, keeps what it learns in a `context`, and turns each part into a
Python function. `actions`, `staking` and `lists` make the functions that do things. `values`, with
`arithmetic`, `bet_amounts`, `quantities` and `sizing`, makes those that give numbers. `targets` and
`makeable` find the bets that a phrase means.

Playing: many sessions are played at once, in arrays, and each session's place in those arrays is called a
lane. A `player` holds all the lanes, and a `scope` is those that have reached one part of a rule. `betting`
makes the stakes, and `refusals` words what the house would not allow. `playable` declares what a session
needs of any program.

Around these, a `system` is a checked text. `finding` looks one up by name, `combine` joins several, and
`editor_support`, `passages` and `upgrade` help to write and rewrite one. `units` gives its unit in dollars.
"""
