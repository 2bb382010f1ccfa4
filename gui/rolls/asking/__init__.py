"""The `view` that settles how to read a log, by pointing in the `file` or choosing among proposals."""
