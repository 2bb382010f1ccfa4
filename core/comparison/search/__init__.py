"""Trying many systems, and ranking them.

`run` takes either recipes, which `race` screens on a few sessions, or a `sweep` of one system's numbers.
`together` plays a race's recipes side by side. `candidates` measures systems, and `result` ranks them and
gives the report. One `crew` of worker processes does all the rounds.
"""
