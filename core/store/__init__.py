"""The user's work in the data folder. docs/formats.md describes the files.

`home` is the folder itself: it reads and writes versioned JSON files, and tells the user of any trouble.
`writing` replaces a file safely, and `chores` waits for the disk off the window's thread.

What accumulates goes in the `database`. `recent` is a list in it, and `kinds` says how each kind of entry is
stored.

The rest are files of their own. `settings` are shared by every window. The `table` (whose fields are in
`table_state`) with its `quiz`, Play's `tally` and the editor's draft belong to one window at a time,
through a `slot`. `systems` holds that draft and the user's own systems, and `upgrade` rewrites those of
format version 1.
"""
