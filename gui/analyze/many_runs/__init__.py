"""The `view` of many runs, and the `drawings` of its charts."""
