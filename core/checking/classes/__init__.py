"""Marking a class: a `sheet` is read, judged into `marks`, and shown by a `report` and a `funnel`."""
