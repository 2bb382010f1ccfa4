"""Checking a student's program from what it printed. Craps never runs it.

`claims` judges one count of wins against the usual `mistakes`, each of which `programs` solves. `classes`
marks many counts at once, and the `referee` follows a printout roll by roll.
"""
