"""Bytes become records, and records become rolls. docs/logs.md has the forms.

`read` is the way in. `documents` turns JSON and workbooks into text, which `tidying` makes plain.
`shapes` cuts a line into cells, and `records` gathers the lines of one shape into a table.
The `chooser` finds which of a table's `columns` hold rolls, from their `values` and the `roles` that their
names suggest; `runs` settles how rolls in a row are written. `weighing` decides between a file's tables,
and `assembly` makes the log. Whatever cannot be settled is one of the `questions`.
"""
