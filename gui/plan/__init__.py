"""The Plan mode says what to do with a bankroll.

`page` asks for the goal and the time, and shows the `answer`: a rule, and its `nights`. A click
away, `what_now` gives the best play's bet for any money and time, and `alternatives` has the `goal_chart`
and familiar systems. `trip` plans several visits.
"""
