"""Bytes become records, and records become rolls. docs/logs.md has the forms.

`read` is the way in. `documents` turns JSON and workbooks into text, which `tidying` makes plain. `shapes`
cuts a line into cells, freely or along a `grid`, and `records` gathers lines of one shape in a table. The
`chooser` finds which of its `columns` are `dice` or rolls, from their `values` and their names' `roles`.
`weighing` takes the lines that earn the most `trust`. They become `rows`, `runs` settles how their values
are written, and `assembly` makes the log, unless it has `doubts`. Whatever cannot be settled is one of the
`questions`.
"""
