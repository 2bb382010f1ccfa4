"""Logs that are plain lists: `lines` cuts them up, `read` takes the rolls, and `doubts` asks about them."""
