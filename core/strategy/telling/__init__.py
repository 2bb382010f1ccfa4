"""Saying a system's rules as a player would, in the dollars of one table.

`trial_table` has the engine work out every amount that does not depend on the play, so no figure is worked
out twice. `notes` finds what the variables stand for. `bet_names`, `amounts`, `conditions`, `stakes`,
`presses` and `actions` each word one part of a rule, and `rules` joins them into sentences. `moves` tells
what a rule did at one moment, in that moment's dollars.
"""
