"""A `rule` short enough to remember: `search` finds it, and `play` gives its exact result."""
