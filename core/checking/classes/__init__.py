"""Marking a class.

`marking` opens a `sheet` or a set of `printouts`, and rules on the `counts` or has the printouts refereed.
Either gives `marks`, which are shown by a `report` with its `grid` of students, and counts by a `funnel`.
"""
