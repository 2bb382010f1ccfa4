"""What to do with a bankroll.

The best play: `aim` states the problem, `games` reads what one game can do off the table's own bets,
`best_play` solves it, `plan` is the answer, and `plan_system` plays that as any system is played.

The search: `recipes` writes systems from parts, `race` screens them, `sweep` varies one system instead, and
`search` measures the `candidates` that are left. `search_report` words the result.
"""
