"""The best play for an evening of a set length.

`chips` chooses how finely to solve it. The `solver` works backwards with `moves` and `odds`, and `ends` finds
what the moves come to. `plan` holds the answer, `system` plays it, and `packed_moves` stores it.
"""
