"""The practice book: its `pages`, and the `form` in which the pad writes throws on them."""
