"""Checking a student's program from what it printed. Craps never runs it.

Every check ends in one of three `rulings`. `typed_count` reads one `win_count`, and `claims` judges it by
the `levels` and against the usual `mistakes`, each of which `programs` solves. The `referee` follows a
printout roll by roll. `classes` marks a whole class's counts or printouts, and `assignment` sets the task.
"""
