"""What is kept in the user's data folder. docs/formats.md describes the files.

`writing` replaces a file safely, `home` reads and writes versioned ones, and a `slot` keeps two windows
apart. On those stand `settings`, `table`, `tally`, `systems`, and the `recent` lists: `runs`, `many_runs`,
`comparisons` and `logs`. `upgrade` rewrites the systems that an earlier release stored.
"""
