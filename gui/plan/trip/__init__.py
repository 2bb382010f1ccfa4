"""A trip of several visits: the `view` joins its `form` to its `answer`."""
