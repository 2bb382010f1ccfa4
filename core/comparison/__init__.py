"""Betting systems side by side, played on the same dice or solved exactly.

Start at `run`, which hands out the sampling (done in `batch`) and calls the exact solver. `figures` reads
estimates off either answer, and `system_result` prefers the exact one where a system has both. `measures`
names and formats the figures, and `sentences` sums them up in words. `result` holds the whole comparison,
which `report` and `charts` present. `search` ranks hundreds of systems.
"""
