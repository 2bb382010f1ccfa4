"""Trying many systems, and ranking them.

`run` takes either recipes, which `race` screens on a few sessions, or a `sweep` of one system's numbers.
`candidates` measures them, and `result` ranks them and gives the report.
"""
