"""Statistics that know nothing of craps.

`estimates` gives a figure its interval, `summaries` add up batch by batch, and `arrays` has helpers for NumPy.
"""
