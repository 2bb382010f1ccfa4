"""The language of betting systems.

`lexer` and `parse` make a tree of a text, and `blocks` nests its lines. `program` checks that in a `context`,
and turns it into functions: `actions`, `staking` and `lists` for what is done, `values` and `quantities` for
amounts, `targets` for bets. They run in a `scope` of a `player`'s lanes, and `betting` makes the stakes.

A `system` is a checked text. `finding` looks one up by name, `combine` joins several, and `editor_support`
helps to write one.
"""
