"""The search: its `form`, its `results` and their `drawings`."""
