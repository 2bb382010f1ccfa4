"""The `view` that marks a class, and the `drawing` of its funnel."""
