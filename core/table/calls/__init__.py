"""What a player says to the dealer. docs/calls.md lists the calls.

`words`, `grammar` and `phrases` read a `call`, and `doubts` asks about one with two meanings. `targets` finds
its bets and `stakes` their amounts. The `dealer` carries it out, with `repeating` for "same bet". `preview`
says what it would do or did, and `hints` offers ways to finish it.
"""
