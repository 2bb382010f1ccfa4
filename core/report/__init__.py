"""What any result says, whatever the feature.

A result gives one `Report`, which `parts` defines: its terms, sentences, figures and grids. `kinds` decides
how each number is written, and `tables` sets figures and grids as rows of words for people to read. `text`
renders a report for a terminal, and `data` as CSV and JSON. The window renders it in `gui.widgets.report`.
"""
