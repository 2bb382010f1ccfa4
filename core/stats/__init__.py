"""This package holds the statistics that know nothing of craps.

`estimates` gives a figure its 95% interval. `summaries` condenses many values into a few numbers that can
be added up group by group. `multinomial` draws counts, and `arrays` has helpers for NumPy.
"""
