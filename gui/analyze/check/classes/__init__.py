"""A class in the window. The `view` runs the marking, and turns between the other parts.

The `form` takes a class and lists the saved ones. The `answer` has the `table` of marks and the `drawing` of
the funnel. A row of printouts opens as a `student`, and a sheet's columns are chosen by `asking`.
"""
