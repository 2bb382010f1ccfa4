"""Betting systems side by side, played on the same dice or solved exactly.

Start at `run`, which hands out the sampling (done in `batch`, and on credit in `needs`) and calls the exact
solver. `figures` reads estimates off either answer, and `system_result` prefers the exact one where a system
has both. `sentences` sums them up in words, `system_report` names each, `ranking` puts the systems in order,
and `verdicts` says which of a pair loses less. `result` holds the whole comparison and gives its report,
`charts` the numbers to draw, and `pocket_card` one system's card. `more_sessions` plays on where a
system is not solved, and `search` ranks hundreds of systems.
"""
