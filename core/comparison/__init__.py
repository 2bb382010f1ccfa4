"""Systems side by side.

`run` plays each `batch` and calls the exact solver. `figures` reads estimates off either answer, and
`system_result` keeps the better of the two. `measures` names and writes the figures, `sentences` sums them
up, and `result` is the whole comparison, which `report` and `charts` present.
"""
