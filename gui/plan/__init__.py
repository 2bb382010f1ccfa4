"""The Plan mode says what to do with a bankroll.

`page` asks for the money, the goal and the time, and shows the `answer`. That holds the `next_bet`, or for an
evening the `play_map`, beside the `goal_chart`. `pocket_card` is the rule to carry. `search` looks among
systems, and `trip` plans several visits.
"""
