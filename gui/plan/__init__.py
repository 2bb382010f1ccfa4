"""The Plan mode says what to do with a bankroll.

`page` asks for the money and the goal, and shows the `answer`. `search_form` asks what to search for, and
`search_results` shows what was found, with its `search_drawings`.
"""
