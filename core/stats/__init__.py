"""Statistics that know nothing of craps.

`estimates` gives a figure its 95% interval. `summaries` condenses many values into a few numbers that can
be added up group by group. `binomial` gives the chances of counts and tests one, and `multinomial` draws
them. `arrays` has helpers for NumPy, and `arithmetic` rounds whole numbers up.
"""
