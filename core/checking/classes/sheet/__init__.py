"""Reads a class sheet: for each student a name, the wins or their percentage, and the games.

`read` is the way in. It has `cells` cut the text up, `layout` find which column is which, and `scores`
turn a student's figures into a count.
"""
